"""What all commands do with their arguments, and how flags appear in `--help`."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from typer.core import TyperGroup, TyperOption

from comsat.broodwar import ComsatError


class CommandGroup(TyperGroup):
    """Typer would show a flag as `--strict <bool>`, though `--strict true` is a mistake."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        _require_text(rest)
        if command:
            _with_bare_flags(command.get_params(ctx))
        return name, command, rest


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    for option in parameters:
        if isinstance(option, TyperOption) and option.is_flag:
            option.metavar = ""
    return parameters


def _require_text(arguments: list[str]) -> None:
    """Bytes in another encoding come as lone surrogates, which only a file to be read may have."""
    for before, argument in pairwise(["", *arguments]):
        is_text = not re.search("[\ud800-\udfff]", argument)
        if not is_text and (before.startswith("--") or not Path(argument).exists()):
            raise ComsatError(f"{argument!a} is not text in this terminal's encoding.")
