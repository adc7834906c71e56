"""The pages' charts as Plotly figures, for a notebook."""

from typing import TYPE_CHECKING, Unpack

from comsat import queries
from comsat.analytics import Equilibrium
from comsat.dashboards.figures import armies, enemy, game, quartiles, rates
from comsat.dashboards.figures.style import label
from comsat.dashboards.game_subsets import with_facets
from comsat.dashboards.parts.markup import Figure
from comsat.queries import Filters, QueryError, TimingComparison
from comsat.queries.names import pick_name
from comsat.queries.session import read_session
from comsat.warehouse.storage.database import PathLike

if TYPE_CHECKING:
    import plotly.graph_objects as go

_OF_MINUTES = {"apm": "actions", "switches": "switches"}


def _nowhere(_row: object) -> str:
    return ""


def _shown(figure: Figure | None, title: str) -> "go.Figure":
    import plotly.graph_objects as go

    if not figure or not figure["data"]:
        raise QueryError(f"Too little is known for a figure of {title[0].lower()}{title[1:]}.")
    height = figure["layout"]["height"] + 70
    return go.Figure(figure).update_layout(title=label(title, 80), height=height, margin_t=80)


def opponents_figure(db: PathLike, player: str, **filters: Unpack[Filters]) -> "go.Figure":
    """A player's win rate against each of the most played opponents, with its 95% interval."""
    rows = rates.charted_opponents(queries.opponents(db, player, **filters))
    return _shown(rates.by_opponent(rows, _nowhere), "Win rate by opponent")


def win_rate_figure(
    db: PathLike, player: str, opponent: str | None = None, **filters: Unpack[Filters]
) -> "go.Figure":
    """A player's win rate over time."""
    rows = rates.periods(with_facets(queries.matches(db, player, opponent, **filters)))
    return _shown(rates.over_time(rows, _nowhere), "Win rate over time")


def plans_figure(
    db: PathLike, opponent: str, *, player: str | None = None, **filters: Unpack[Filters]
) -> "go.Figure":
    """An opponent's plan in each game, in order."""
    games = queries.matches(db, player, opponent, **filters).drop_nulls("plan")
    return _shown(enemy.plans_over_time(games.to_dicts(), _nowhere), "Plans over time")


def threats_figure(
    db: PathLike, opponent: str, *, player: str | None = None, **filters: Unpack[Filters]
) -> "go.Figure":
    """When an opponent's threats arrive: the earliest, and the quartiles."""
    timings = enemy.that_came(queries.timings(db, opponent, player=player, **filters))
    return _shown(enemy.arrivals(enemy.charted_threats(timings)), "When each threat arrives")


def game_figure(db: PathLike, game_id: str, column: str = "army_value") -> "go.Figure":
    """A line for each player: of a column of `states`, or else of `apm` or `switches`."""
    with read_session(db):
        looks = game.looks(queries.game_players(db, game_id).to_dicts())
        end_frame = queries.game(db, game_id)["frames"].item() or 0
        if column in _OF_MINUTES:
            minutes = queries.minute_actions(db, game_id)
            return _shown(game.apm(minutes, looks, end_frame, _OF_MINUTES[column]), column)
        states = queries.states(db, game_id)
    numbers = [name for name in states.columns[4:] if states[name].dtype.is_numeric()]
    if column not in numbers:
        raise QueryError(f"A game has figures of {', '.join([*numbers, *_OF_MINUTES])}.")
    figure = game.estimates(states.drop_nulls(column), column, looks, end_frame)
    return _shown(figure, f"{column}, as estimated")


def army_figure(db: PathLike, game_id: str, player: str) -> "go.Figure":
    """What a player's army was made of, over time."""
    with read_session(db):
        name = pick_name(player, queries.game_players(db, game_id)["name"].to_list(), "this game")
        rows = queries.army_mix(db, game_id).filter(player=name)
        end_frame = queries.game(db, game_id)["frames"].item() or 0
    own = rows.filter(slot=rows["slot"].min())  # two players can have one name
    return _shown(armies.army_mix(own, end_frame), "The army's value, as estimated")


def comparison_figure(comparison: TimingComparison) -> "go.Figure":
    """One of `compare_timings`: each step against the others' quartiles."""
    return _shown(quartiles.against_bands(comparison.steps.to_dicts()), "Against the best")


def mixture_figure(solved: Equilibrium) -> "go.Figure":
    """Each strategy's share of an equilibrium."""
    order = (-solved.mixture).argsort(kind="stable").tolist()
    return _shown(rates.mixture(solved, order), "The equilibrium")
