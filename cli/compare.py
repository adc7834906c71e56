"""`comsat compare`."""

from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Annotated

import typer

from comsat.broodwar import ComsatError, Item, Race, format_time, parse_time
from comsat.cli.common.build_files import named_builds
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption, OpeningName
from comsat.cli.common.output import note, print_rows, print_table

if TYPE_CHECKING:
    from comsat.analytics import Pairing

Starts = list[tuple[Item, int]]

_COLUMNS = ("name", "number", "frame", "reference_frame", "late_frames")


def compare(
    game: Annotated[str, typer.Argument(help="A .rep file, or a game id.")],
    reference: Annotated[str, typer.Argument(help="A build file, or another game.")],
    player: Annotated[
        str | None, typer.Option(help="Whose build, if the race does not tell.")
    ] = None,
    reference_player: Annotated[
        str | None, typer.Option(help="The same for the other game.")
    ] = None,
    opening: OpeningName = None,
    until: Annotated[
        str | None, typer.Option(help="Stop at this time; by default the file's end, or 7:00.")
    ] = None,
    workers: Annotated[bool, typer.Option("--workers", help="List workers too.")] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Put a game's build beside a build file or another game, with how late each step was.

    Example: comsat compare LastReplay.rep BO/TvP/01-siege-expand.json
    """
    from comsat.analytics import compare_builds
    from comsat.analytics.books.comparing import parting
    from comsat.cli.common.chosen_game import is_game_id

    outline = False
    if is_game_id(reference) or reference.lower().endswith(".rep"):
        race, ours = _of_game(game, db, player, None)
        _, theirs = _of_game(reference, db, reference_player, race, "--reference-player")
        until_frame = parse_time(until or "7:00")
    else:
        race, theirs, outline = _of_file(Path(reference), opening)
        _, ours = _of_game(game, db, player, race)
        until_frame = parse_time(until) if until else max((f for _, f in theirs), default=0)
    pairings = [
        p
        for p in compare_builds(ours, theirs, until_frame)
        if (workers or "worker" not in p.item.traits)
        and not (outline and p.reference_frame is None)
    ]

    if output is Format.TABLE:
        print_table(
            ("name", "game", "reference", "difference"), [_cells(pairing) for pairing in pairings]
        )
    else:
        rows = [p._asdict() | {"name": p.item.name, "late_frames": p.late_frames} for p in pairings]
        print_rows(_COLUMNS, rows, output)
    lates = [p.late_seconds for p in pairings if p.late_seconds is not None]
    wanted = sum(p.reference_frame is not None for p in pairings)
    timing = f" (median: {_difference(round(median(lates)))})" if lates else ""
    note(f"Made {len(lates)} of {wanted} steps{timing}, and {len(pairings) - wanted} extra.")
    if parted := parting(pairings):
        note(f"The builds part at {format_time(parted.first_frame)}, with {parted.label}.")


def _of_game(
    game: str, db: Path, player: str | None, race: Race | None, option: str = "--player"
) -> tuple[Race | None, Starts]:
    from comsat.analytics.step import steps_of
    from comsat.cli.common.chosen_game import load_game

    chosen = load_game(game, db, None).narrowed(player, None, None)
    of_race = [builder for builder in chosen.players if builder.race == race]
    if race and not of_race:
        others = ", ".join(f"{builder.name} is {builder.race}" for builder in chosen.players)
        raise ComsatError(f"The other build is {race}, but {others}.")
    builder = of_race[0] if len(of_race) == 1 else chosen.only_player(option)
    steps = steps_of(chosen.steps.filter(slot=builder.slot))
    return builder.race, [(step.item, step.frame) for step in steps if step.cancel_frame is None]


def _of_file(path: Path, opening: str | None) -> tuple[Race, Starts, bool]:
    """A file's own times if it has them, or else those of playing it; and if it is an outline."""
    from comsat.analytics import play_build
    from comsat.analytics.books.production_manager import is_outline

    builds = [build for _, build, _ in named_builds([path], opening)]
    if len(builds) != 1:
        raise ComsatError(
            f'{path} holds {len(builds)} builds. Pick one, as in --opening "{builds[0].name}".'
        )
    (build,) = builds
    if timed := [(entry.item, entry.frame) for entry in build.items if entry.frame is not None]:
        return build.race, timed, is_outline(build)
    play = play_build(build, auto_supply=True)
    if play.jam:
        note(f"Warning: The build jams at {play.jam.item.label}, and is compared only up to there.")
    return build.race, [(started.item, started.frame) for started in play.started], False


def _cells(pairing: "Pairing") -> tuple[str, ...]:
    frames, late = (pairing.frame, pairing.reference_frame), pairing.late_seconds
    difference = (
        "not made" if pairing.frame is None else "extra" if late is None else _difference(late)
    )
    times = ("-" if frame is None else format_time(frame) for frame in frames)
    return pairing.label, *times, difference


def _difference(seconds: int) -> str:
    return f"{abs(seconds)} s {'early' if seconds < 0 else 'late'}" if seconds else "on time"
