"""`comsat compare`."""

from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from comsat import queries
from comsat.broodwar import ComsatError, Item, Race, format_time, parse_time
from comsat.cli.common.build_files import named_builds
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_rows, print_table
from comsat.queries import Filters

if TYPE_CHECKING:
    from comsat.analytics import Pairing

Starts = list[tuple[Item, int]]

_COLUMNS = ("name", "number", "frame", "reference_frame", "late_frames")


class _Whose(NamedTuple):
    player: str | None
    slot: int | None
    option: str = "--player"


@filtered
def compare(
    filters: Filters,
    game: Annotated[
        str | None, typer.Argument(help="A .rep file or a game id. Without it, all of --player's.")
    ] = None,
    reference: Annotated[
        str | None,
        typer.Argument(help="A build file, or another game. Without it, other players' games."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(help="Whose build, if the race or the opening does not tell.")
    ] = None,
    reference_player: Annotated[
        str | None, typer.Option(help="The same for the other game.")
    ] = None,
    slot: Annotated[
        int | None, typer.Option(min=0, max=255, metavar="N", help="Tells apart two of one name.")
    ] = None,
    opening: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="An opening or strategy, by default the game's own; or which opening of a book.",
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Whose games. May be repeated. By default the best."),
    ] = None,
    until: Annotated[
        str | None, typer.Option(help="Stop at this time; by default the file's end, or 7:00.")
    ] = None,
    workers: Annotated[bool, typer.Option("--workers", help="List workers too.")] = False,
    games: Annotated[
        bool, typer.Option("--games", help="List both sides' games in place of the steps.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Put a build beside the best players' games, a build file or another game, step by step.

    Example: comsat compare LastReplay.rep --opening "12 Hatch" --against Jaedong --against Shine

    Example: comsat compare LastReplay.rep BO/TvP/01-siege-expand.json
    """
    if game is not None and reference is not None:
        if against or games or any(filters.values()):
            raise ComsatError("--against, --games and the filters do not go with a REFERENCE.")
        whose = _Whose(player, slot), _Whose(reference_player, None, "--reference-player")
        _beside_one(game, reference, whose, opening, until, workers, db, output)
        return
    if reference_player is not None:
        raise ComsatError("--reference-player needs a REFERENCE. For many games, use --against.")
    if game is None and player is None:
        raise ComsatError("Name a replay or a game, or give --player for all of their games.")
    from comsat.cli.common.timing_tables import print_comparisons
    from comsat.cli.common.told_game import replay_named

    comparisons = queries.compare_timings(
        db,
        None if game is None else replay_named(game) or game,
        player=player,
        slot=slot,
        opening=opening,
        against=against or (),
        until_frame=parse_time(until or "7:00"),
        workers=workers,
        **filters,
    )
    print_comparisons(comparisons, output, games)


def _beside_one(
    game: str,
    reference: str,
    whose: tuple[_Whose, _Whose],
    opening: str | None,
    until: str | None,
    workers: bool,
    db: Path,
    output: Format,
) -> None:
    from comsat.analytics import compare_builds
    from comsat.analytics.books.comparing import parting, seconds_words
    from comsat.cli.common.chosen_game import is_game_id

    outline = False
    if is_game_id(reference) or reference.lower().endswith(".rep"):
        race, ours = _of_game(game, db, whose[0], None)
        _, theirs = _of_game(reference, db, whose[1], race)
        until_frame = parse_time(until or "7:00")
    else:
        race, theirs, outline = _of_file(Path(reference), opening)
        _, ours = _of_game(game, db, whose[0], race)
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
    timing = f" (median: {seconds_words(round(median(lates)))})" if lates else ""
    note(f"Made {len(lates)} of {wanted} steps{timing}, and {len(pairings) - wanted} extra.")
    if parted := parting(pairings):
        note(f"The builds part at {format_time(parted.first_frame)}, with {parted.label}.")


def _of_game(game: str, db: Path, whose: _Whose, race: Race | None) -> tuple[Race | None, Starts]:
    from comsat.analytics.step import steps_of
    from comsat.cli.common.chosen_game import load_game

    chosen = load_game(game, db, None).narrowed(whose.player, whose.slot, None)
    of_race = [builder for builder in chosen.players if builder.race == race]
    if race and not of_race:
        others = ", ".join(f"{builder.name} is {builder.race}" for builder in chosen.players)
        raise ComsatError(f"The other build is {race}, but {others}.")
    builder = of_race[0] if len(of_race) == 1 else chosen.only_player(whose.option)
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
    from comsat.analytics.books.comparing import seconds_words

    frames, late = (pairing.frame, pairing.reference_frame), pairing.late_seconds
    difference = (
        "not made" if pairing.frame is None else "extra" if late is None else seconds_words(late)
    )
    times = ("-" if frame is None else format_time(frame) for frame in frames)
    return pairing.label, *times, difference
