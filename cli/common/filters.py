"""The options that narrow a command's games."""

import functools
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

import typer

from comsat.broodwar import ComsatError
from comsat.cli.common.output import note
from comsat.queries import Filters, QueryError


def _option(kind: Any, flag: str, text: str, metavar: str | None = None) -> Any:
    return Annotated[kind, typer.Option(flag, help=text, metavar=metavar, rich_help_panel="Games")]


_OPTIONS = {
    "matchup": _option(str | None, "--matchup", "With the player's race first.", "TvZ"),
    "map": _option(str | None, "--map", "This map, or else those with this in their name.", "TEXT"),
    "since": _option(str | None, "--since", "From this day, as 2024-02-13.", "DATE"),
    "until": _option(str | None, "--until", "Up to and including this day.", "DATE"),
    "source": _option(
        str | None, "--source", "From this format, or else a path with this in it.", "TEXT"
    ),
    "duels": _option(bool, "--duels", "One-on-one games."),
    "played_out": _option(bool, "--played-out", "No crashes, time-outs or disconnects."),
}


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's first parameter, `filters`, into an option for each filter that it lacks.

    The command then says how many undated games a date filter has left out.
    """
    _, *own = inspect.signature(command).parameters.values()
    options = {name: it for name, it in _OPTIONS.items() if all(p.name != name for p in own)}

    @functools.wraps(command)
    def with_options(**arguments: Any) -> None:
        filters: Any = {name: arguments.pop(name) for name in options}
        try:
            command(filters, **arguments)
        except QueryError as error:  # such as that no game fits
            raise QueryError(f"{error} {_undated(filters, arguments)}".strip()) from None
        if words := _undated(filters, arguments):
            note(words)

    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=False if option.__origin__ is bool else None,
            annotation=option,
        )
        for name, option in options.items()
    ]
    with_options.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    with_options.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
    return with_options


def _undated(filters: Filters, arguments: dict[str, Any]) -> str:
    if not (filters["since"] or filters.get("until")):
        return ""
    from comsat.queries.catalogue.games import undated_games, undated_words
    from comsat.queries.which_game import for_game

    db = for_game(arguments["db"], "planetwars" if arguments.get("game") == "planetwars" else None)
    whose = arguments.get("player"), arguments.get("opponent")
    with suppress(ComsatError):  # a new player has no games
        if count := undated_games(db, *whose, **filters):
            return undated_words(count)
    return ""
