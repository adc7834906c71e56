"""`comsat check-build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from comsat.broodwar import format_time
from comsat.broodwar.serialising import plural
from comsat.cli.common.build_files import named_builds
from comsat.cli.common.options import Format, FormatOption, OpeningName
from comsat.cli.common.output import note, print_rows, print_table

if TYPE_CHECKING:
    from comsat.analytics import Play

_COLUMNS = ("build", "name", "supply", "frame", "complete_frame", "waited_for", "added", "jam")


def check_build(
    paths: Annotated[
        list[Path], typer.Argument(help="KasoBot files, opening books, or folders or zips of them.")
    ],
    opening: OpeningName = None,
    auto_supply: Annotated[
        bool,
        typer.Option("--auto-supply", help="Add supply when it runs out, as Steamhammer does."),
    ] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Play builds as a bot would, and show when each item starts or where it jams.

    Example: comsat check-build BO/TvP/01-siege-expand.json
    """
    from comsat.analytics import play_build

    problems = []

    def report(problem: str) -> None:
        problems.append(problem)
        note(f"Failed: {problem}")

    builds = named_builds(paths, opening, report)
    for name, build in builds:
        for warning in build.warnings:
            note(f"Warning: In {name}, {warning}")
    plays = [(name, play_build(build, auto_supply=auto_supply)) for name, build in builds]
    if output is not Format.TABLE:
        print_rows(_COLUMNS, [row for name, play in plays for row in _rows(name, play)], output)
    elif len(plays) == 1:
        _print_items(plays[0][1])
    else:
        print_table(
            ("build", "items", "result"),
            [
                (n, str(len(b.items)), _result(p))
                for (n, b), (_, p) in zip(builds, plays, strict=True)
            ],
        )

    jams = [play.jam for _, play in plays if play.jam]
    if len(plays) > 1:
        note(f"{len(plays) - len(jams)} of {plural(len(plays), 'build')} play through.")
    elif output is not Format.TABLE:
        note(_result(plays[0][1]))
    if not auto_supply and any(jam.is_supply for jam in jams):
        note("Steamhammer and UAlbertaBot add supply by themselves. --auto-supply does the same.")
    if problems:
        note(f"{plural(len(problems), 'file')} could not be read.")
    if jams or problems:
        raise typer.Exit(1)


def _rows(name: str, play: "Play") -> list[dict[str, object]]:
    blank: dict[str, object] = dict.fromkeys(_COLUMNS) | {"build": name}
    rows = [blank | started._asdict() | {"name": started.item.name} for started in play.started]
    if play.jam:
        rows.append(blank | {"name": play.jam.item.name, "added": False, "jam": play.jam.reason})
    return rows


def _print_items(play: "Play") -> None:
    rows = [
        (
            str(supply),
            format_time(frame),
            format_time(done),
            item.label + " (added)" * added,
            waited_for or "",
        )
        for item, frame, supply, done, waited_for, added in play.started
    ]
    print_table(("supply", "start", "done", "name", "waited for"), rows)
    print(f"\n{_result(play)}")


def _result(play: "Play") -> str:
    if jam := play.jam:
        item = f"item {jam.number}, {jam.item.label}"
        return f"Jams at {item}, at {format_time(jam.frame)}: {jam.reason}."
    last_frame = max((started.frame for started in play.started), default=0)
    return f"Plays through. The last item starts at {format_time(last_frame)}."
