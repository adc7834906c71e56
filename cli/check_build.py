"""`comsat check-build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from comsat.broodwar import format_time
from comsat.broodwar.serialising import plural
from comsat.cli.common.build_files import named_builds
from comsat.cli.common.options import Format, FormatOption, OpeningName
from comsat.cli.common.output import note, print_rows, print_table, say

if TYPE_CHECKING:
    from comsat.analytics import Play

_COLUMNS = (
    "build",
    "name",
    "supply",
    "frame",
    "complete_frame",
    "waited_for",
    "added",
    "jam",
    "fault",
)


def check_build(
    paths: Annotated[
        list[Path], typer.Argument(help="KasoBot files, opening books, or folders or zips of them.")
    ],
    opening: OpeningName = None,
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Whose rules to play by, such as locutus or steamhammer-3.1; 'none' for each item"
            " in turn. By default, the bot that the file seems to be for.",
        ),
    ] = None,
    auto_supply: Annotated[
        bool,
        typer.Option("--auto-supply", help="With no bot, add supply when it runs out."),
    ] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Play builds as a bot would, and show when each item starts or what goes wrong.

    Example: comsat check-build Steamhammer_3.5.json
    """
    from comsat.analytics import play_build
    from comsat.parsers.builds.bots import bot_named

    problems = []

    def report(problem: str) -> None:
        problems.append(problem)
        note(f"Failed: {problem}")

    named = None if bot is None or bot.lower() == "none" else bot_named(bot)
    plays, bots, file_faults = [], set(), {}
    for name, build, file in named_builds(paths, opening, report):
        rules = file.bot if bot is None else named
        if rules and opening is None:
            file_faults[file.path] = file.faults
        for warning in () if rules and build.lines else build.warnings:
            note(f"Warning: In {name}, {warning}")
        plays.append((name, build, play_build(build, auto_supply=auto_supply, bot=rules)))
        bots |= {rules.title} if rules else set()
    if output is not Format.TABLE:
        print_rows(_COLUMNS, [row for name, _, play in plays for row in _rows(name, play)], output)
    elif len(plays) == 1:
        _print_items(plays[0][2])
    else:
        print_table(
            ("build", "items", "result"),
            [
                ("" if at else name, "" if at else str(len(build.items)), line)
                for name, build, play in plays
                for at, line in enumerate(_result(play))
            ],
        )

    failed = [play for *_, play in plays if play.faults]
    if len(plays) > 1:
        note(f"{len(plays) - len(failed)} of {plural(len(plays), 'build')} play through.")
    elif output is not Format.TABLE:
        note(" ".join(_result(plays[0][2])))
    if bots:
        note(
            f"Played by the rules of {' and '.join(sorted(bots))}."
            + " --bot picks another." * (not bot)
        )
    elif not auto_supply and any(play.jam and play.jam.is_supply for play in failed):
        note("Steamhammer and UAlbertaBot add supply by themselves. --bot plays by their rules.")
    for path, faults in file_faults.items():
        for fault in faults:
            note(f"Failed: {path}: {fault}")
    if problems:
        note(f"{plural(len(problems), 'file')} could not be read.")
    if failed or problems or any(file_faults.values()):
        raise typer.Exit(1)


def _rows(name: str, play: "Play") -> list[dict[str, object]]:
    blank: dict[str, object] = dict.fromkeys(_COLUMNS) | {"build": name, "added": False}
    rows = [blank | started._asdict() | {"name": started.item.name} for started in play.started]
    rows += [blank | {"fault": sentence} for sentence in play.misread]
    rows += [blank | {"name": one.item.name, "fault": one.reason} for one in play.dropped]
    if jam := play.jam:
        rows.append(blank | {"name": jam.item.name, "jam": jam.reason, "fault": jam.reason})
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
    for line in ("", *_result(play)):
        say(line)


def _result(play: "Play") -> list[str]:
    last_frame = max((started.frame for started in play.started), default=0)
    return play.faults or [f"Plays through. The last item starts at {format_time(last_frame)}."]
