"""`comsat metagame solve` and `comsat metagame tournament`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from comsat import analytics, queries
from comsat.broodwar import ComsatError
from comsat.broodwar.serialising import percent
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption, Opponent
from comsat.cli.common.output import note, print_frame, print_table, say
from comsat.cli.common.usage import CommandGroup
from comsat.queries import Filters

if TYPE_CHECKING:
    from comsat.analytics import Equilibrium

metagame = typer.Typer(
    cls=CommandGroup,
    no_args_is_help=True,
    help="Which strategies to mix, and how to choose among them.\n\nExample: comsat metagame solve",
)

Matrix = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A CSV of each row's win rate against each column."),
]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="For the random draws.")]
_CYCLES_SHOWN = 5

By = Literal["players", "openings", "plans"]


@metagame.command()
@filtered
def solve(
    filters: Filters,
    matrix: Matrix = None,
    by: Annotated[
        By | None, typer.Option(help="Players, or openings against openings or against plans.")
    ] = None,
    player: Annotated[str | None, typer.Option(help="Only this player's openings.")] = None,
    opponent: Opponent = None,
    top: Annotated[
        int, typer.Option(min=1, max=100, metavar="N", help="Only the most played strategies.")
    ] = 12,
    draws: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="N", help="For the intervals.")
    ] = 200,
    seed: Seed = 0,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Find the mixture of strategies that no answer can exploit.

    Example: comsat metagame solve --by openings --matchup TvZ
    """
    from comsat.queries.results.metagame import doubts

    if matrix and (by or player or opponent or any(filters.values())):
        raise ComsatError("--matrix is the whole table. Drop it, or the options that choose games.")
    if matrix:
        table = queries.read_win_table(matrix)
    else:
        table = queries.win_table(db, by, player=player, opponent=opponent, top=top, **filters)
        if table.left_out:
            note(f"The {table.left_out:,} least played are left out. --top sets how many are kept.")
    solved = analytics.solve(table, draws=draws, seed=seed)
    rows = queries.mixture_table(solved)
    if output is Format.TABLE:
        print_frame(rows.drop("value", *["never_met"] * bool(table.met.all())), output, sparse=True)
        _print_findings(solved)
        return
    print_frame(rows, output)
    for doubt in doubts(solved):
        note(doubt)


def _print_findings(solved: "Equilibrium") -> None:
    from comsat.queries.results.metagame import doubts

    say()
    say(f"By this table, the mixture wins at least {_tenths(solved.value)} against anything in it.")
    if solved.value_range:
        low, high = map(percent, solved.value_range)
        say(f"Allowing for luck in the games, that could be {low} to {high}.")
    if found := doubts(solved):
        say(" ".join(found))
    for (a, b, c), weakest in solved.cycles[:_CYCLES_SHOWN]:
        say(f"Cycle: {a} > {b} > {c} > {a}, each at {percent(weakest)} or more.")
    if more := solved.cycles[_CYCLES_SHOWN:]:
        say(f"There are {len(more)} weaker cycles.")
    if not solved.table.mirrored:
        say()
        answers = zip(solved.table.columns, map(percent, solved.their_mixture), strict=True)
        print_table(
            ("theirs", "probability", "our_best_answer"),
            [[name, chance, solved.best_answers.get(name, "-")] for name, chance in answers],
        )


def _tenths(rate: float) -> str:
    return f"{rate:.1%}" if 0.001 <= rate <= 0.999 else percent(rate)


@metagame.command()
@filtered
def tournament(
    filters: Filters,
    matrix: Matrix = None,
    method: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Repeat it, or give 'all'. The published six by default."
        ),
    ] = None,
    matches: Annotated[
        int, typer.Option(min=1, max=10**6, metavar="N", help="Between each pair of methods.")
    ] = 1000,
    repetitions: Annotated[
        int, typer.Option(min=1, max=10**5, metavar="N", help="Of it all.")
    ] = 30,
    seed: Seed = 0,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Play ways of choosing a strategy against each other, with results drawn from real games.

    Example: comsat metagame tournament --method all
    """
    from comsat.analytics.metagame.methods import METHODS, PUBLISHED

    typed = [name.strip().lower() for names in method or () for name in names.split(",")]
    names = list(METHODS if "all" in typed else dict.fromkeys(typed or PUBLISHED))
    no_pool = matrix and db == DEFAULT_DB and not db.exists()
    if no_pool:
        note("There is no warehouse here, so the chart itself decides the matches.")
    elif matrix:
        note(f"The games in {db} decide the matches. The methods know only the chart.")
    rows = queries.tournament(
        None if no_pool else db,
        queries.read_win_table(matrix) if matrix else None,
        methods=names,
        matches=matches,
        repetitions=repetitions,
        seed=seed,
        **filters,
    )
    if output is not Format.TABLE:
        print_frame(rows, output)
        return
    cells = {
        (one, other): _tenths(rate) + ("" if low is None else f" ±{50 * (high - low):.1f}")
        for one, other, rate, low, high in rows.rows()
    }
    means = dict(rows.select("method", "win_rate").group_by("method").mean().rows())
    names.sort(key=lambda name: -means[name])
    print_table(
        ("method", "mean", *names),
        [[a, _tenths(means[a]), *(cells.get((a, b), "-") for b in names)] for a in names],
    )
