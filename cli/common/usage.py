"""How flags appear in `--help`."""

from typing import Any

from typer.core import TyperGroup, TyperOption


class CommandGroup(TyperGroup):
    """Typer would show a flag as `--strict <bool>`, though `--strict true` is a mistake."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _with_bare_flags(command.get_params(ctx))
        return name, command, rest


def _with_bare_flags(parameters: list[Any]) -> list[Any]:
    for option in parameters:
        if isinstance(option, TyperOption) and option.is_flag:
            option.metavar = ""
    return parameters
