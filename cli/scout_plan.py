"""`comsat scout-plan`."""

from typing import TYPE_CHECKING, Annotated

import typer

from comsat import queries
from comsat.cli.common.filters import filtered
from comsat.cli.common.options import DEFAULT_DB, Db, Format, FormatOption
from comsat.cli.common.output import note, print_frame, say
from comsat.queries import Filters

if TYPE_CHECKING:
    from comsat.queries import ScoutPlan

_LOOKS = (
    *("enemy_start", "scout", "leave_frame", "place", "arrive_frame", "look_frame", "last_frame"),
    *("look_for", "tells_apart"),
)


@filtered
def scout_plan(
    filters: Filters,
    opponent: Annotated[str, typer.Option(help="Whom you will play.")],
    map: Annotated[str, typer.Option(metavar="NAME", help="The map of that game.")],
    start: Annotated[
        str | None,
        typer.Option(metavar="HOUR", help="Yours, by the clock or as X,Y. Each, by default."),
    ] = None,
    race: Annotated[
        str | None, typer.Option(help="Yours. By default the commonest against them.")
    ] = None,
    player: Annotated[str | None, typer.Option(help="You, for your race and Overlords.")] = None,
    workers: Annotated[int, typer.Option(metavar="N", help="How many may scout.")] = 1,
    builds: Annotated[
        bool, typer.Option("--builds", help="Only their builds, with deadlines and tells.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: FormatOption = Format.TABLE,
) -> None:
    """Say when each scout has to leave, where to go, and what to look for.

    Example: comsat scout-plan --opponent Mutaflock --map "Twin Mesa"
    """
    filters["map"] = map
    plan = queries.scout_plan(
        db, opponent, start=start, race=race, player=player, workers=workers, **filters
    )
    for words in plan.notes:
        note(words)
    if output is not Format.TABLE:
        print_frame(plan.builds if builds else plan.rows, output)
        return
    say(f"{plan.race} against {plan.opponent} on {plan.map.name}. All times are inferred.")
    if plan.builds.height:
        say()
        _print_builds(plan)
    if not builds:
        _print_looks(plan)


def _print_builds(plan: "ScoutPlan") -> None:
    rows = plan.builds.drop("game_ids", "matchup_games")
    rows = rows.drop("race") if rows["race"].n_unique() == 1 else rows
    headings = {"threat_frame": "here_frame", "first_frame": "from_frame", "last_frame": "to_frame"}
    print_frame(rows.rename(headings), Format.TABLE, sparse=True)


def _print_looks(plan: "ScoutPlan") -> None:
    for (start,), rows in plan.rows.group_by("start", maintain_order=True):
        say()
        say(f"From {start}:")
        rows = rows.select(_LOOKS).with_columns(rows["enemy_start"].fill_null("not found yet"))
        rows = rows.drop("enemy_start") if len(plan.starts) == 2 else rows
        print_frame(rows, Format.TABLE, sparse=True)
