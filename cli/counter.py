"""`comsat counter`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from comsat import queries
from comsat.broodwar import format_time, item_named
from comsat.broodwar.serialising import percent, to_json
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import (
    DEFAULT_DB,
    BotName,
    ColoniesOption,
    Db,
    Force,
    Format,
    Us,
    chosen_bot,
    format_option,
)
from comsat.cli.common.output import note, print_frame, print_table, say
from comsat.cli.common.progress_bar import progress_bar
from comsat.queries import Filters

if TYPE_CHECKING:
    from comsat.queries import CounterBuild

CounterFormat = Literal["kasobot", "steamhammer", "ualbertabot"]


@filtered
def counter(
    filters: Filters,
    opponent: Annotated[str, typer.Option(help="Whose builds to counter.")],
    race: Annotated[str, typer.Option(help="Yours.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the build.")],
    bot: BotName = None,
    player: Us = None,
    evaluations: Annotated[
        int | None, typer.Option(metavar="N", help="How many builds to try.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Of the search and the battles.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
    colonies: ColoniesOption = "sunken",
    force: Force = False,
    db: Db = DEFAULT_DB,
    output: Annotated[
        CounterFormat | None, format_option("Without --bot; kasobot, a timed build, by default.")
    ] = None,
) -> None:
    """Evolve a build that holds an opponent's attacks in simulation.

    Example: comsat counter --opponent Lingstorm --race Terran --out counter.json
    """
    from comsat.analytics.counter.countering import EVALUATIONS
    from comsat.queries.what_if.counter_file import require_free

    chosen = chosen_bot(output, bot, colonies, False)
    require_free(out, force=force)
    with progress_bar("Evolving", "Tried", "build") as on_progress:
        found = queries.counter(
            db,
            opponent,
            race,
            player=player,
            bot=chosen,
            evaluations=EVALUATIONS if evaluations is None else evaluations,
            seed=seed,
            on_progress=on_progress,
            **filters,
        )
    queries.write_counter(found, out, force=force)
    if as_json:
        print(to_json(found.to_dict(), indent=2))
    else:
        say(f"{found.race} against {found.opponent}. All of it is simulated.")
        _print_steps(found)
        _print_attacks(found)
        say()
        print_frame(found.scores.drop("basis"), Format.TABLE)
    for words in found.notes:
        note(words)
    note(f"Wrote {out}{f', for {chosen.title}' if chosen else ', a timed build'}.")


def _print_steps(found: "CounterBuild") -> None:
    from comsat.analytics import Step
    from comsat.analytics.build_notation import posted_lines

    steps = [
        Step(item_named(name, level), frame, supply, complete_frame)
        for name, level, supply, frame, complete_frame in found.steps.rows()
    ]
    say()
    print_table(
        ("supply", "time", "name"),
        [(supply, format_time(frame), words) for supply, frame, _, words in posted_lines(steps)],
    )


def _print_attacks(found: "CounterBuild") -> None:
    by_build = found.attacks.group_by("their_build", "share", "game_id", maintain_order=True)
    for (name, share, game_id), attacks in by_build:
        say()
        say(f"{name}, {percent(share)}, as in game {game_id}:")
        for row in attacks.to_dicts():
            say(f"  {row['finding']}. They have {row['attackers']}.")
