"""Which races will meet, and the past builds that a scouting plan goes by."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

import polars as pl

from comsat.analytics.scout_plan.builds import ENOUGH_GAMES, Evidence
from comsat.analytics.scout_plan.past_builds import LAST_FRAME, PastBuild, PastEvent
from comsat.analytics.scouting.plans import UNKNOWN
from comsat.analytics.step import Step
from comsat.broodwar import Race, item_named, parse_time
from comsat.broodwar.serialising import plural
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import query_meetings
from comsat.queries.names import races_of
from comsat.queries.session import once_per_session, run
from comsat.warehouse.storage.database import Connection

_LATEST_GAMES = 100  # of the opponent, and of others, with each race
_SHORTEST_GAME_FRAMES = parse_time("2:00")
_MAIN_RACE_SHARE = 0.8
# The second and third Overlords of a Zerg who makes them at 9 and at 18 supply.
_USUAL_HATCH_FRAMES = parse_time("1:24"), parse_time("4:06")


class Sides(NamedTuple):
    race: Race
    their_races: dict[Race, float]  # with the chance of each
    plans: dict[Race, Counter[str]]  # theirs, in records of games against my race
    notes: list[str]


class _Game(NamedTuple):
    build: PastBuild
    is_own: bool
    faced_by: str
    hatch_frames: list[int]  # of the Overlords that were made against it


def read_race(typed: str) -> Race:
    for race in Race:
        if typed.strip() and race.casefold().startswith(typed.strip().casefold()):
            return race
    raise QueryError(f"'{typed}' is not a race. Write Terran, Protoss or Zerg.")


def find_sides(
    connection: Connection, opponent: str, player: str | None, race: str | None, filters: Filters
) -> Sides:
    """A matchup among the filters settles both races."""
    given = _parameters(filters) | {"opponent": opponent, "player": player}
    met = run(connection, "scouting/scout_races", **given)
    mine, theirs, notes = read_race(race) if race else None, None, []
    if matchup := filters.get("matchup"):
        if len(matchup) != 3:
            raise QueryError("A scouting plan is for a duel. Write the matchup like TvZ.")
        if mine not in (None, read_race(matchup[0])):
            raise QueryError(f"The matchup {matchup} has your race first, and that is not {mine}.")
        mine, theirs = read_race(matchup[0]), {read_race(matchup[2]): 1.0}
    if mine is None:
        mine, why = _my_race(connection, met, opponent, player)
        notes.append(f"You are taken to be {mine}: {why}.")
    if theirs is None:
        counts = _counts(met.filter(race=mine), "opponent_race")
        if counts.total() < ENOUGH_GAMES:
            counts = _counts(met, "opponent_race") or Counter(races_of(connection, opponent))
        theirs = {Race(name): games / counts.total() for name, games in counts.most_common()}
        theirs = {r: 1.0 for r, share in theirs.items() if share >= _MAIN_RACE_SHARE} or theirs
        if not theirs:
            theirs = dict.fromkeys(Race, 1 / len(Race))
            notes.append(f"{opponent}'s race is not known, so the plan is for Random.")
        elif len(theirs) > 1:
            notes.append(
                f"{opponent} has played {', '.join(theirs)}, so the plan covers each, as for"
                " Random. A matchup keeps to one."
            )
    recorded = met.filter(pl.col("plan") != UNKNOWN, race=mine)
    plans = {r: _counts(recorded.filter(opponent_race=r), "plan") for r in theirs}
    return Sides(mine, theirs, plans, notes)


def find_evidence(
    connection: Connection,
    opponent: str,
    player: str | None,
    sides: Sides,
    filters: Filters,
    without_game: str | None,
) -> tuple[list[Evidence], list[int], list[str]]:
    """The games of each race of theirs, when my Overlords hatch, and notes on what is lacking."""

    def games_against(my_race: Race | None, races: Sequence[Race]) -> list[_Game]:
        given = _parameters(filters) | {"opponent": opponent, "my_race": my_race}
        games = _games(connection, given | {"their_races": [race.value for race in races]})
        return [game for game in games if game.build.game_id != without_game]

    met = games_against(sides.race, list(sides.their_races))
    evidence, notes = [], []
    for race, share in sides.their_races.items():
        games = [game for game in met if game.build.race is race]
        against = f"as {race} against {sides.race}"
        if not games:
            games, against = games_against(None, [race]), f"as {race} against any race"
        own = [game.build for game in games if game.is_own]
        others = [game.build for game in games if not game.is_own]
        evidence.append(Evidence(race, share, own, others, sides.plans[race]))
        notes.append(_basis(opponent, against, evidence[-1]))
    return evidence, _hatch_frames(met, player) if sides.race is Race.ZERG else [], notes


def _parameters(filters: Filters) -> dict[str, object]:
    return parameters(filters) | {"duels": True, "matchup": None, "race": None, "map": None}


def _counts(met: pl.DataFrame, column: str) -> Counter[str]:
    totals = met.drop_nulls(column).group_by(column).agg(pl.col("games").sum()).sort(column)
    return Counter(dict(totals.rows()))


def _my_race(
    connection: Connection, met: pl.DataFrame, opponent: str, player: str | None
) -> tuple[Race, str]:
    if player and (counts := _counts(met.filter("is_mine"), "race")):
        return Race(counts.most_common()[0][0]), f"{player}'s usual race against {opponent}"
    if player and len(races := races_of(connection, player)) == 1:
        return Race(races[0]), f"{player}'s race"
    if counts := _counts(met, "race"):
        return Race(counts.most_common()[0][0]), f"the commonest race against {opponent}"
    return Race.TERRAN, "no game says which race they have faced"


def _basis(opponent: str, against: str, evidence: Evidence) -> str:
    own, others = len(evidence.own), len(evidence.others)
    if not own + others:
        return f"No replay has a build {against}, so there is no tell to look for."
    has = f"{opponent} has {plural(own, 'build') if own else 'no build'} {against}"
    if own >= ENOUGH_GAMES or not others:
        return f"The plan goes by {opponent}'s {plural(own, 'build')} {against}."
    words = f"{has}, so the plan {'also ' * bool(own)}goes by {others:,} of the matchup's"
    recorded = sum(evidence.plans.values())
    return (
        words + f", weighted by their plans in {plural(recorded, 'record')}" * bool(recorded) + "."
    )


def _hatch_frames(games: Sequence[_Game], player: str | None) -> list[int]:
    """Of the first three Overlords: the player's medians, or else those of the matchup."""
    mine = [game for game in games if game.faced_by == player] or games
    frames = [0]
    for at, usual in enumerate(_USUAL_HATCH_FRAMES):
        known = [game.hatch_frames[at] for game in mine if len(game.hatch_frames) > at]
        frames.append(median_low(known) if known else usual)
    return sorted(frames)


def _games(connection: Connection, given: dict[str, object]) -> list[_Game]:
    limits = {"latest": _LATEST_GAMES, "shortest_frames": _SHORTEST_GAME_FRAMES}
    met = run(connection, "scouting/scout_games", **given, **limits)
    builds = met.drop("is_own")  # the same for every opponent, until there are many
    read = once_per_session(
        ("past builds", builds.with_row_index().hash_rows().sum()),
        lambda: _read_builds(connection, builds),
    )
    return [
        _Game(build, met["is_own"][at], met["player"][at], frames) for at, build, frames in read
    ]


def _read_builds(
    connection: Connection, met: pl.DataFrame
) -> list[tuple[int, PastBuild, list[int]]]:
    def rows(query: str) -> pl.DataFrame:
        return query_meetings(connection, f"scouting/{query}", met, last_frame=LAST_FRAME)

    steps, events, hatch_frames = defaultdict(list), defaultdict(list), defaultdict(list)
    for at, is_theirs, name, level, frame, ready_frame, place, x, y in rows("scout_steps").rows():
        if is_theirs:
            item = item_named(name, level)
            steps[at].append(Step(item, frame, 0, ready_frame, place=place, tile_x=x, tile_y=y))
        elif ready_frame is not None:
            hatch_frames[at].append(ready_frame)
    for at, *event in rows("scout_events").rows():
        events[at].append(PastEvent(*event))
    games, builds = met.to_dicts(), []
    for at, x, y, my_x, my_y, terrain_id in rows("scout_starts").rows():
        game = games[at]
        build = PastBuild(
            game["game_id"],
            Race(game["opponent_race"]),
            game["opponent_opening"],
            game["opponent_follow_up"],
            game["plan"],
            steps[at],
            events[at],
            game["end_frame"],
            complex(x, y),
            complex(my_x, my_y),
            terrain_id,
        )
        builds.append((at, build, hatch_frames[at]))
    return builds
