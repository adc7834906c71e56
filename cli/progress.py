"""`comsat progress`."""

from typing import Annotated

import typer

from comsat import queries
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption, GameOption, You
from comsat.cli.common.output import print_frame, print_rows, say
from comsat.queries import Filters


@filtered
def progress(
    filters: Filters,
    player: You,
    at: Annotated[
        str, typer.Option(metavar="DATE|N", help="The new version's first day, or first game.")
    ],
    game: GameOption = "broodwar",
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Tell whether a player got better, or only met other opponents.

    Example: comsat progress --player Ironclad --at 11
    """
    result = queries.progress(db, player, at, game=game, **filters)
    if output is not Format.TABLE:
        print_frame(result, output)
        return
    row, columns = result.row(0, named=True), ("games", "win_rate", "opponent_rating", "rating")
    periods = [
        {"period": period} | {name: row[f"{name}_{period}"] for name in columns}
        for period in ("before", "after")
    ]
    print_rows(("period", *columns), periods, output)
    verdict = "may be no different" if row["verdict"] == "unclear" else f"is {row['verdict']}"
    say()
    say(
        f"{row['player']} {verdict}: {row['change']:+} points, allowing for the opponents "
        f"(95% interval {row['change_low']:+} to {row['change_high']:+})."
    )
