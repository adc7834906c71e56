"""The scouting report: what an opponent does in each matchup, in a coach's words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Unpack

import polars as pl

from comsat.analytics import OpeningRules
from comsat.analytics.story.wording import listed
from comsat.broodwar import Race, parse_time
from comsat.broodwar.clock import NEVER
from comsat.broodwar.serialising import plural
from comsat.queries.catalogue.games import running_totals
from comsat.queries.filters import Filters, with_tallies
from comsat.queries.findings import Finding, Findings, finding_table
from comsat.queries.meetings import matchup_column, meetings, query_meetings
from comsat.queries.names import find_player, races_of
from comsat.queries.report import results
from comsat.queries.report.attacks import event_findings
from comsat.queries.report.builds import build_findings
from comsat.queries.report.records import commonest, record_findings
from comsat.queries.report.replays import Played, played_games
from comsat.queries.session import read_session, run
from comsat.queries.story.coverage import RENEW_WORDS
from comsat.warehouse.storage.database import Connection, PathLike
from comsat.warehouse.storage.settings import read_settings

TOPICS = (
    *("record", "build", "cheese", "attack", "drop", "expansion", "after a loss", "lately"),
    "beaten by",
)
_MOST_BUILDS = 100  # the latest, in each matchup
_SHORTEST_FRAMES = parse_time("1:30")  # a game that was left before then shows no habit
_MOST_PEERS = 60
_MOST_TOTALS = 3
_NEEDS_REPLAYS = "Builds, attacks, drops and expansions need replays."
_PEER_FACTS = (
    *("opponent", "race", "opponent_race", "opponent_strategy"),
    *("has_build", "steps_id", "steps_slot", "end_frame"),
)


def report(
    db: PathLike, opponent: str, *, player: str | None = None, **filters: Unpack[Filters]
) -> Findings:
    """The findings about an opponent, by `matchup` and `topic`, the most played matchup first.

    A matchup has the race that faces them first. A finding holds in `games` out of `of_games`, and
    `game_ids` lists them. A `player` keeps to their games, or if the two never met, to their races.
    """
    with read_session(db) as connection:
        them = find_player(connection, opponent)
        us = None if player is None else find_player(connection, player)
        met, basis = meetings(connection, us, them, filters), []
        totals = list(_totals(db, connection, us, them, filters))
        if us and met.is_empty() and not totals:
            met = meetings(connection, None, them, filters)
            if races := races_of(connection, us):
                met = met.filter(pl.col("race").is_in(races))
            basis += [f"No game with {us} fits, so these are against others."] * bool(met.height)
        games = _with_matchups(met)
        built = games.filter("has_build", pl.col("end_frame").fill_null(NEVER) >= _SHORTEST_FRAMES)
        built = _latest(built, _MOST_BUILDS)
        if built.height and (count := query_meetings(connection, "report/computers", built).item()):
            basis.append(f"The built-in computer was their opponent in {plural(count, 'game')}.")
        played = _by_matchup(connection, built, with_deeds=True)
        peers = _by_matchup(connection, _peers(connection, built, them), with_deeds=False)
        rules = OpeningRules(read_settings(connection).get("opening_rules", ""))
        tables = [
            _table(
                matchup, _about_matchup(connection, some, played[matchup], peers[matchup], rules)
            )
            for matchup, some in commonest(games, "matchup")
        ]
    rows = pl.concat([*tables, _table(None, totals).with_columns(games="of_games")])
    topic = pl.col("topic").cast(pl.Enum(TOPICS))
    rows = rows.with_row_index("at").sort(pl.min("at").over("matchup"), topic, "at").drop("at")
    sources = _basis(games, [game for some in played.values() for game in some], bool(totals))
    return Findings(rows, " ".join([*basis, *sources]))


def _table(matchup: str | None, findings: Iterable[Finding]) -> pl.DataFrame:
    rows = finding_table(findings)
    known = pl.lit(None if matchup == "?v?" else matchup, pl.String)
    return rows.select(known.alias("matchup"), pl.all())


def _latest(games: pl.DataFrame, count: int) -> pl.DataFrame:
    return games.filter(pl.int_range(pl.len(), 0, -1).over("matchup") <= count)


def _by_matchup(
    connection: Connection, built: pl.DataFrame, *, with_deeds: bool
) -> dict[str, list[Played]]:
    found: dict[str, list[Played]] = defaultdict(list)
    if built.height:
        games = played_games(connection, built, with_deeds=with_deeds)
        for matchup, game in zip(built["matchup"], games, strict=True):
            found[matchup].append(game)
    return found


def _with_matchups(met: pl.DataFrame) -> pl.DataFrame:
    """Some records name no races. Whoever has only one in these games is taken to have had it."""

    def filled(race: str, name: str) -> pl.Expr:
        known = pl.col(race).drop_nulls()
        only = pl.when(known.n_unique() == 1).then(known.first()).over(name)
        return pl.col(race).fill_null(only)

    met = met.with_columns(filled("race", "player"), filled("opponent_race", "opponent"))
    teams = pl.format("{} in team games", pl.col("opponent_race").fill_null("Any race"))
    return met.with_columns(
        matchup=pl.when("duel").then(matchup_column()).otherwise(teams),
        their_result=pl.col("result").replace({"win": "loss", "loss": "win"}),
    )


def _peers(connection: Connection, built: pl.DataFrame, them: str) -> pl.DataFrame:
    """Other players' latest builds in the matchups where these have one that comes twice."""
    matchups = built.filter("duel", pl.len().over("matchup") > 1)["matchup"]
    if matchups.is_empty():
        return built.clear()
    latest = 20 * _MOST_PEERS
    met = meetings(connection, None, None, {}, showing="plan", latest=latest, facts=_PEER_FACTS)
    met = met.with_columns(matchup_column()).filter("duel", "has_build", pl.col("opponent") != them)
    return _latest(met.filter(pl.col("matchup").is_in(matchups.implode())), _MOST_PEERS)


def _about_matchup(
    connection: Connection,
    games: pl.DataFrame,
    played: list[Played],
    peers: list[Played],
    rules: OpeningRules,
) -> Iterator[Finding]:
    yield from results.record(games)
    if played and (race := games["opponent_race"][0]):
        yield from build_findings(played, peers, Race(race), rules)
    yield from event_findings(played)
    yield from record_findings(connection, games.filter("scouted", has_build=False))
    if not (played or games["plan"].count()):
        yield from results.quick_wins(games)
    if games["duel"].all():
        yield from results.after_a_loss(games)
        yield from results.lately(games)
        yield from results.beaten_by(games, played)


def _totals(
    db: PathLike, connection: Connection, us: str | None, them: str, filters: Filters
) -> Iterator[Finding]:
    """Running totals have counts, and no games to lead to."""
    pairs = running_totals(db, us, them, **filters)
    if count := int(pairs["games"].sum()):
        won, lost = pairs["losses"].sum(), pairs["wins"].sum()
        yield Finding(
            "record", f"By running totals alone, they won {won:,} and lost {lost:,}.", [], count
        )
    tallies = run(connection, "report/tallies", player=us, opponent=them, **with_tallies(filters))
    for _, _, name, won, lost in tallies.filter("is_theirs").head(_MOST_TOTALS).rows():
        text = f"By their own running totals, {name} won {won:,} and lost {lost:,}."
        yield Finding("build", text, [], won + lost)
    beaten = tallies.filter(~pl.col("is_theirs"), pl.col("wins") > 0)
    for _, bot, name, won, lost in beaten.head(_MOST_TOTALS).rows():
        text = f"By its running totals, {bot} beat them with {name} in {won:,} of {won + lost:,}."
        yield Finding("beaten by", text, [], won + lost)


def _basis(games: pl.DataFrame, played: list[Played], has_totals: bool) -> Iterator[str]:
    if games.is_empty():
        yield "Only running totals are known." if has_totals else "No game fits."
        return
    built, scouted = (int(games[column].sum()) for column in ("has_build", "scouted"))
    counts = {"with their build": built, "in records": scouted - built}
    counts["with only the result"] = games.height - scouted
    kinds = listed(f"{plural(count, 'game')} {words}" for words, count in counts.items() if count)
    yield f"From {kinds}."
    if not played:
        yield "They were too short to show habits." if built else _NEEDS_REPLAYS
        return
    yield "Times are medians. Builds and attacks are inferred from the replays' commands."
    if len(played) < built:
        yield f"Those are from {len(played):,}: a matchup's latest {_MOST_BUILDS} that lasted."
    if games.filter("has_build")["has_replay"].any() and all(game.deeds is None for game in played):
        yield f"An older Comsat read these games, so they have no attacks yet. {RENEW_WORDS}"


def matchup_words(matchup: str | None) -> str:
    """Such as "As Zerg against Terran (TvZ)"."""
    if matchup is None or len(matchup) > len("TvZ"):
        return matchup or "Races unknown"
    names = {race[0]: race.value for race in Race}
    ours, theirs = (names.get(letter) for letter in matchup[::2])
    words = " ".join([f"as {theirs}"] * bool(theirs) + [f"against {ours}"] * bool(ours))
    return words[0].upper() + words[1:] + f" ({matchup})" * ("?" not in matchup)
