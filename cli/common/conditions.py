"""The options that find games by what happened in them."""

from typing import Annotated, Any

import typer

_OURS = "What the player did, or without --player, any one side"
_THEIRS = "What their opponent did"
_TIMES = "Times, as m:ss"


def _option(panel: str, metavar: str, text: str, *flags: str) -> Any:
    return typer.Option(*flags, help=text, metavar=metavar, rich_help_panel=panel)


Result = Annotated[str | None, _option(_OURS, "RESULT", "win, loss, draw or unknown.", "--result")]
Opening = Annotated[
    str | None, _option(_OURS, "NAME", "As 'comsat openings' lists it.", "--opening")
]
Strategy = Annotated[
    str | None,
    _option(_OURS, "NAME", "Such as '12 Hatch into 3 Hatch Muta', or either half.", "--strategy"),
]
Made = Annotated[
    list[str] | None,
    _option(
        _OURS,
        "THING",
        "Started this unit, building or research: muta, or muta@7:00. May be repeated.",
        "--made",
        "--unit",
    ),
]
Event = Annotated[
    list[str] | None,
    _option(_OURS, "KIND", "Such as drop, or attack@6:00. May be repeated.", "--event"),
]
TheirOpening = Annotated[str | None, _option(_THEIRS, "NAME", "As --opening.", "--their-opening")]
TheirStrategy = Annotated[
    str | None, _option(_THEIRS, "NAME", "As --strategy.", "--their-strategy")
]
TheirMade = Annotated[
    list[str] | None, _option(_THEIRS, "THING", "As --made.", "--their-made", "--their-unit")
]
TheirEvent = Annotated[list[str] | None, _option(_THEIRS, "KIND", "As --event.", "--their-event")]
Before = Annotated[
    str | None,
    _option(_TIMES, "TIME", "For each thing and event with no time of its own.", "--before"),
]
LongerThan = Annotated[
    str | None, _option(_TIMES, "TIME", "The game lasted at least so long.", "--longer-than")
]
ShorterThan = Annotated[
    str | None, _option(_TIMES, "TIME", "The game ended before then.", "--shorter-than")
]
