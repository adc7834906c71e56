"""`comsat build-order`."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from comsat.broodwar import ComsatError, format_time, item_named, parse_time
from comsat.cli.options import DEFAULT_DB, Db, Format, Openings, read_rules
from comsat.cli.output import note, print_frame, print_table, printable

if TYPE_CHECKING:
    import polars as pl

    from comsat.cli.chosen_game import Builder


class BuildFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    KASOBOT = "kasobot"


def build_order(
    game: Annotated[str, typer.Argument(help="A .rep file, or a game id from 'comsat games'.")],
    player: Annotated[str | None, typer.Option(help="Only this player.")] = None,
    slot: Annotated[
        int | None, typer.Option(min=0, max=11, help="Only this slot, where players share a name.")
    ] = None,
    until: Annotated[str | None, typer.Option(help="Stop at this time (m:ss) or frame.")] = None,
    workers: Annotated[
        bool | None,
        typer.Option(
            "--workers/--no-workers",
            help="List workers. Only the table leaves them out by default.",
        ),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="List every order, with its verdict and reason.")
    ] = False,
    openings: Openings = None,
    db: Db = DEFAULT_DB,
    output: Annotated[
        BuildFormat, typer.Option("--format", case_sensitive=False, help="How to print the build.")
    ] = BuildFormat.TABLE,
) -> None:
    """Show what each player really started, when, and at what supply.

    Example: comsat build-order LastReplay.rep --until 5:00
    """
    import polars as pl

    from comsat.analytics.build_tables import steps_of
    from comsat.analytics.kasobot import kasobot_json
    from comsat.cli.chosen_game import load_game

    until_frame = None if until is None else parse_time(until)
    chosen = load_game(game, db, read_rules(openings)).narrowed(player, slot, until_frame)
    rows = chosen.orders if explain else chosen.steps
    if workers is False or (workers is None and output is BuildFormat.TABLE and not explain):
        rows = rows.filter(
            ~pl.col("name").is_in([item_named(name).name for name in ("scv", "probe", "drone")])
        )

    if output is BuildFormat.TABLE:
        for builder in chosen.players:
            _print_heading(builder, explain)
            (_print_orders if explain else _print_steps)(rows.filter(slot=builder.slot))
            print()
        if not explain and not rows["supply_sure"].all():
            note("~ marks supply that is an estimate, since a replay records no deaths.")
    elif output in (BuildFormat.CSV, BuildFormat.JSON):
        print_frame(rows, Format(output))
    elif explain:
        raise ComsatError("--explain goes with the formats table, csv and json.")
    else:
        chosen.only_player()
        print(kasobot_json(steps_of(rows)), end="")


def _print_heading(builder: "Builder", explain: bool) -> None:
    labels = [label for label in (builder.opening, builder.follow_up) if label]
    named = ": " * bool(labels) + " into ".join(label.name for label in labels)
    print(printable(f"{builder.name} ({builder.race}){named}"))
    for label in labels if explain else ():
        print(printable(f"  {label.name}: {label.why}"))


def _print_steps(steps: "pl.DataFrame") -> None:
    from comsat.analytics.build_tables import steps_of
    from comsat.analytics.posting import posted_lines

    lines = posted_lines(steps_of(steps), workers=True)
    _print_if_any(
        ("supply", "time", "name"), [(s, format_time(frame), words) for s, frame, _, words in lines]
    )


def _print_orders(orders: "pl.DataFrame") -> None:
    rows = [
        (
            format_time(order["frame"]),
            item_named(order["name"], order["level"]).label,
            order["verdict"] + f" x{order['started_count']}" * (order["started_count"] > 1),
            "" if order["start_frame"] is None else format_time(order["start_frame"]),
            order["reason"],
        )
        for order in orders.to_dicts()
    ]
    _print_if_any(("ordered", "name", "verdict", "start", "reason"), rows)


def _print_if_any(headings: tuple[str, ...], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        print_table(headings, rows)
    else:
        print("Nothing to show.")
