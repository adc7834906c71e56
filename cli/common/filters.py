"""The options that narrow a command's games."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer


def _option(kind: Any, flag: str, text: str, metavar: str | None = None) -> Any:
    return Annotated[kind, typer.Option(flag, help=text, metavar=metavar, rich_help_panel="Games")]


_OPTIONS = {
    "matchup": _option(str | None, "--matchup", "With the player's race first.", "TvZ"),
    "map": _option(str | None, "--map", "Maps with this in their name.", "TEXT"),
    "since": _option(str | None, "--since", "From this day, as 2024-02-13.", "DATE"),
    "until": _option(str | None, "--until", "Up to and including this day.", "DATE"),
    "source": _option(
        str | None, "--source", "From this format, or a path with this in it.", "TEXT"
    ),
    "duels": _option(bool, "--duels", "One-on-one games."),
    "played_out": _option(bool, "--played-out", "No crashes, time-outs or disconnects."),
}


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's first parameter, `filters`, into an option for each filter."""

    @functools.wraps(command)
    def with_options(**arguments: Any) -> None:
        command({name: arguments.pop(name) for name in _OPTIONS}, **arguments)

    _, *own = inspect.signature(command).parameters.values()
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=False if option.__origin__ is bool else None,
            annotation=option,
        )
        for name, option in _OPTIONS.items()
    ]
    with_options.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    with_options.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
    return with_options
