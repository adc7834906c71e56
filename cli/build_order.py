"""`comsat build-order`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from comsat.broodwar import ITEMS, ComsatError, format_time, item_named, parse_time
from comsat.cli.common.cells import printable
from comsat.cli.common.options import (
    DEFAULT_DB,
    BotName,
    ColoniesOption,
    Db,
    FirstOnly,
    Format,
    Openings,
    chosen_bot,
    format_option,
    read_rules,
)
from comsat.cli.common.output import note, print_frame, print_table

if TYPE_CHECKING:
    import polars as pl

    from comsat.cli.common.chosen_game import Builder, ChosenGame
    from comsat.parsers.builds.bots import Bot

BuildFormat = Literal["table", "csv", "json", "kasobot", "steamhammer", "ualbertabot"]

_ORDER_HEADINGS = ("ordered", "name", "verdict", "start", "reason")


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
    first_only: FirstOnly = False,
    bot: BotName = None,
    colonies: ColoniesOption = "sunken",
    openings: Openings = None,
    db: Db = DEFAULT_DB,
    output: Annotated[BuildFormat | None, format_option("How to print the build.")] = None,
) -> None:
    """Show what each player really started, when, and at what supply.

    Example: comsat build-order LastReplay.rep --until 5:00
    """
    import polars as pl

    from comsat.cli.common.chosen_game import load_game

    for_bot = chosen_bot(output, bot, colonies, first_only or workers is False)
    output = output or "table"
    until_frame = None if until is None else parse_time(until)
    whole = load_game(game, db, read_rules(openings), with_tactics=bool(for_bot))
    whole = whole.narrowed(player, slot, None)
    chosen = whole.narrowed(None, None, until_frame)
    if for_bot or output == "kasobot":
        if explain:
            raise ComsatError("--explain goes with the formats table, csv and json.")
        if whole.steps.height and not chosen.steps.height:
            raise ComsatError(f"--until {until} is before the first step. Give a later time.")
        _print_for_bot(chosen, for_bot, workers is not False, first_only)
        return

    rows = chosen.orders if explain else chosen.steps
    if first_only:
        rows = rows.unique(["slot", "name", "level"], keep="first", maintain_order=True)
    if workers is False and (explain or output != "table"):
        rows = rows.filter(~pl.col("name").is_in([i.name for i in ITEMS if "worker" in i.traits]))
    if output != "table":
        print_frame(rows, Format(output))
        return
    for builder in chosen.players:
        _print_heading(builder, explain)
        own = rows.filter(slot=builder.slot)
        if lines := _order_lines(own) if explain else _step_lines(own, bool(workers)):
            print_table(_ORDER_HEADINGS if explain else ("supply", "time", "name"), lines)
        elif builder.slot not in whole.orders["slot"] and builder.slot not in whole.steps["slot"]:
            print("No orders. A computer's go unrecorded, and a shared base is its first player's.")
        else:
            print(f"Nothing{' but workers' * bool(own.height)}{f' by {until}' * bool(until)}.")
        print()
    if not explain and not rows["supply_sure"].all():
        note("~ marks supply that is an estimate, since a replay records no deaths.")


def _print_for_bot(
    chosen: "ChosenGame", bot: "Bot | None", workers: bool, first_only: bool
) -> None:
    """A book can hold every player's build, and a KasoBot file only one."""
    from comsat.analytics import playable_build
    from comsat.analytics.step import steps_of
    from comsat.parsers import kasobot_json
    from comsat.parsers.builds.configs import bot_config, config_json, named_for_bot
    from comsat.queries.books.entries import plain_words

    builders = [builder for builder in chosen.players if builder.slot in chosen.steps["slot"]]
    playable = [builder for builder in builders if bot and builder.race in bot.races] or builders
    builds = []
    for builder in playable if playable and bot else [chosen.only_player()]:
        steps = steps_of(chosen.steps.filter(slot=builder.slot))
        words = [
            *plain_words(builder.name),
            *plain_words(builder.opening.name if builder.opening else ""),
        ]
        build, changes = playable_build(
            "_".join(words + [str(builder.slot)] * (len(builders) > 1)),
            steps[0].item.race,
            steps,
            workers=workers,
            first_only=first_only,
            bot=bot,
            tactics=chosen.tactics.get(builder.slot),
        )
        if not build.items:
            raise ComsatError(f"Nothing is left of {builder.name}'s build.")
        for change in changes:
            note(f"{builder.name}: {change}")
        builds.append(build)
    if bot is None:
        print(kasobot_json(builds[0]), end="")
        return
    named = named_for_bot(bot, builds)
    for build in (build for build, other in zip(builds, named, strict=True) if not other):
        note(f"Left out {build.name}: {bot.title} has no name left for its army. Add --player.")
    print(config_json(bot_config(bot, [build for build in named if build])), end="")


def _print_heading(builder: "Builder", explain: bool) -> None:
    labels = [label for label in (builder.opening, builder.follow_up) if label]
    named = ": " * bool(labels) + " into ".join(label.name for label in labels)
    print(printable(f"{builder.name} ({builder.race}){named}"))
    for label in labels if explain else ():
        print(printable(f"  {label.name}: {label.why}"))


def _step_lines(steps: "pl.DataFrame", workers: bool) -> list[tuple[str, ...]]:
    from comsat.analytics.build_notation import posted_lines
    from comsat.analytics.step import steps_of

    lines = posted_lines(steps_of(steps), workers=workers)
    return [(supply, format_time(frame), words) for supply, frame, _, words in lines]


def _order_lines(orders: "pl.DataFrame") -> list[tuple[str, ...]]:
    return [
        (
            format_time(order["frame"]),
            item_named(order["name"], order["level"]).label,
            order["verdict"] + f" x{order['started_count']}" * (order["started_count"] > 1),
            "" if order["start_frame"] is None else format_time(order["start_frame"]),
            order["reason"],
        )
        for order in orders.to_dicts()
    ]
