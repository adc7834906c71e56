"""`comsat predict completion` and `comsat predict plan`."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from comsat import queries
from comsat.broodwar import ComsatError, Item, format_time, item_named, parse_time
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption, Opponent, Us
from comsat.cli.common.output import (
    Row,
    note,
    note_whose,
    print_frame,
    print_rows,
    print_table,
    say,
    with_labels,
)
from comsat.cli.common.usage import CommandGroup
from comsat.queries import Filters

predict = typer.Typer(
    cls=CommandGroup,
    no_args_is_help=True,
    help="When a building will finish, and what the enemy will do.\n\n"
    "Example: comsat predict completion pool --hp 180 --frame 1:15",
)

_TIMES = ("start_frame", "complete_frame", "earliest", "latest")
_COLUMNS = ("building", "frame", "hp", *_TIMES, "state", "note", "unlocks")


@predict.command()
def completion(
    building: Annotated[str | None, typer.Argument(help="Such as pool or Terran_Factory.")] = None,
    hp: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="Its hit points. Repeat for each sighting."),
    ] = None,
    frame: Annotated[
        list[str] | None,
        typer.Option("--frame", "--time", metavar="TIME", help="When: a frame, or m:ss."),
    ] = None,
    absent: Annotated[
        str, typer.Option(metavar="TIME", help="When it was last seen not yet begun.")
    ] = "0",
    sightings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV of building, frame, hp and id.")
    ] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Tell from an unfinished building's hit points when it began and will finish.

    Example: comsat predict completion pool --hp 180 --frame 1802
    """
    if building and building.lower().endswith((".csv", ".tsv", ".txt")) and not sightings:
        sightings, building = Path(building), None
    if sightings and not (building or hp or frame):
        rows = _rows_of_file(sightings)
    elif building and hp and frame and len(hp) == len(frame) and not sightings:
        glances = sorted(zip(map(parse_time, frame), hp, strict=True))
        rows = [_row(item_named(building), glances, parse_time(absent))]
    else:
        raise ComsatError("Give a building with a --frame for each --hp, or --sightings FILE.")
    if output is not Format.TABLE:
        print_rows(_COLUMNS, rows, output)
        return
    print_table(
        ("building", "seen", "hp", "start", "complete", "earliest", "latest", "state"),
        [
            [
                item_named(row["building"]).label,
                _when(row["frame"]),
                str(row["hp"]),
                *(_when(row[name]) for name in _TIMES),
                row["state"],
            ]
            for row in rows
        ],
    )
    if not sightings:
        say()
        say(rows[0]["note"])
        if unlocks := rows[0]["unlocks"]:
            say()
            print_table(
                ("unlocks", "earliest"),
                [[item_named(name).label, _when(at)] for name, at in unlocks.items()],
            )


def _when(frame: int | None) -> str:
    return "-" if frame is None else f"{format_time(frame)} ({frame})"


def _row(building: Item, glances: list[tuple[int, int]], absent_frame: int = 0) -> Row:
    from comsat.analytics import predict_completion, unlocked_by

    answer = predict_completion(building, glances, absent_frame=absent_frame)
    unlocks = {item.name: frame for item, frame in unlocked_by(building, answer.earliest)}
    seen = {"building": building.name, "frame": glances[-1][0], "hp": glances[-1][1]}
    return seen | answer._asdict() | {"unlocks": unlocks}


def _rows_of_file(path: Path) -> list[Row]:
    """A row for each sighting, from it and the earlier ones with its id."""
    from comsat.parsers.sightings import read_hit_points

    sightings, rows = read_hit_points(path), {}
    glances: dict[object, list[tuple[int, int]]] = defaultdict(list)
    for seen in sorted(sightings, key=lambda seen: seen.frame):
        so_far = glances[seen.building, seen.id or seen.line]
        try:
            rows[seen.line] = _row(seen.building, [*so_far, (seen.frame, seen.hit_points)])
            so_far.append((seen.frame, seen.hit_points))
        except ComsatError as error:
            note(f"{path}, line {seen.line}: {error}")
            given = {"building": seen.building.name, "frame": seen.frame, "hp": seen.hit_points}
            rows[seen.line] = (
                dict.fromkeys(_COLUMNS) | given | {"state": "impossible", "note": str(error)}
            )
    has_repeats = len({seen.building for seen in sightings}) < len(sightings)
    if has_repeats and not any(seen.id for seen in sightings):
        note("Each row is taken as another building. An id column joins sightings of one.")
    return [rows[seen.line] for seen in sightings]


@predict.command()
@filtered
def plan(
    filters: Filters,
    opponent: Opponent = None,
    player: Us = None,
    seen: Annotated[
        list[str] | None,
        typer.Option(metavar="THING@TIME", help="gateway@1:50, '2nd nexus@4:00', 'no forge@2:00'."),
    ] = None,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Give the chances of an opponent's plans, before the game or from what was scouted.

    Example: comsat predict plan --opponent Goonsquad --seen 'core@2:30'
    """
    prediction = queries.predict_plan(db, opponent, player=player, seen=seen or (), **filters)
    note(prediction.basis)
    note_whose("plans", player, opponent)
    if output is not Format.TABLE:
        print_frame(prediction.rows, output)
        return
    frames = {"implied": "started_by_frame", "next": "ready_frame"}
    parts = with_labels(prediction.rows, "name").partition_by("kind", as_dict=True)
    if ("next",) in parts:
        note("next: what has not been seen, and its chance of being ready within four minutes.")
    for (kind,), rows in parts.items():
        rows = rows.drop("kind", *(["probability"] if kind == "implied" else []))
        say()
        print_frame(
            rows.rename({"name": kind, "frame": frames.get(kind, "frame")}), output, sparse=True
        )
