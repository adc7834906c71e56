"""When the results between two players changed, and which of them had."""

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt

import polars as pl

from comsat.analytics.review.changes import find_changes
from comsat.queries.findings import Finding, out_of, when_played, with_share
from comsat.queries.session import run
from comsat.warehouse.storage.database import Connection

_CLEAR_ERRORS = 3  # standard errors
_OTHERS_SHARE, _GAMES_OF_EACH = 0.3, 5  # with fewer games, luck makes the mixes differ
_NEAR_SHARE = 0.1  # of the games: two changes that are closer than that are told as one


def in_known_order(games: pl.DataFrame) -> pl.DataFrame:
    """Games without a date are in their files' order, but have no place among those with one."""
    is_dated = games["played_at"].is_not_null()
    if is_dated.all() and games["played_at"].n_unique() == 1:  # one day's, in any order
        return games.clear()
    return games.filter(is_dated if 2 * is_dated.sum() >= games.height else ~is_dated)


def periods(
    games: pl.DataFrame, column: str, false_alarms: float
) -> Iterator[tuple[int, pl.DataFrame, pl.DataFrame]]:
    """For each change in a column: its place in `games`, and the games on either side of it."""
    told = in_known_order(games.with_row_index("at").drop_nulls(column))
    ends = [0, *find_changes(told[column].rank("dense").to_numpy().astype(int), false_alarms)]
    ends.append(told.height)
    for start, at, end in zip(ends, ends[1:], ends[2:], strict=False):
        yield told["at"][at], told[start:at], told[at:end]


def _gains(column: str, before: pl.DataFrame, after: pl.DataFrame) -> dict[str, float]:
    """By how much each value's share of the games has grown, least first."""
    gains: dict[str, float] = defaultdict(float)
    for sign, some in ((-1, before), (1, after)):
        for value, count in some[column].drop_nulls().value_counts().rows():
            gains[value] += sign * count / some.height
    return dict(sorted(gains.items(), key=lambda pair: pair[::-1]))


def other_words(column: str, before: pl.DataFrame, after: pl.DataFrame) -> str:
    """Other maps, or other opponents, change a player's results though their form has not."""
    gains = _gains(column, before, after)
    is_other = sum(map(abs, gains.values())) / 2 >= _OTHERS_SHARE
    if not is_other or min(before.height, after.height) < _GAMES_OF_EACH * len(gains):
        return ""
    what = "maps" if column == "map" else "opponents"
    return f" The {what} changed too, {switch_words(column, before, after)}."


def switch_words(column: str, before: pl.DataFrame, after: pl.DataFrame) -> str:
    """Such as "from 12 Hatch to 9 Pool (18 of 20 games, up from 1 of 30)"."""
    values = list(_gains(column, before, after))
    old, new = values[0], values[-1]
    was, now = (int((some[column] == new).sum()) for some in (before, after))
    shares = f"{out_of(now, after.height)} games, up from {out_of(was, before.height)}"
    return f"from {old} to {new} ({shares})"


def with_recognised(games: pl.DataFrame) -> pl.DataFrame:
    """Adds the opponent's plan in the words of the bot that saw it, which may be the finer."""
    words = pl.coalesce("recognised_plan", "plan").str.replace(r"^[PTZ]_", "")
    return games.with_columns(recognised=pl.when(words.str.to_lowercase() != "unknown").then(words))


def with_their_opening(games: pl.DataFrame) -> pl.DataFrame:
    """Adds `their_opening`, from whichever the most games have: its name, or what was seen."""
    games = with_recognised(games)
    column = max(("opponent_opening", "recognised"), key=lambda column: games[column].count())
    return games.with_columns(their_opening=column)


def change_findings(
    connection: Connection, games: pl.DataFrame, us: str, them: str | None, false_alarms: float
) -> list[Finding]:
    """Half of the false alarms go to the results, and a quarter to each side's openings."""
    # A player's openings differ by matchup, so a run of other opponents would pass for a change.
    is_one_matchup = games.select("race", "opponent_race").drop_nulls().n_unique() <= 1
    games = with_their_opening(games)
    sides = [(us, "opening"), *([(them, "their_opening")] if them else [])] * is_one_matchup
    switches = [
        (at, f"{name} moved {switch_words(column, before, after)}", after)
        for name, column in sides
        for at, before, after in periods(games, column, false_alarms / 4)
    ]
    findings = []
    for at, before, after in periods(games, "result", false_alarms / 2):
        was, now = (some.filter(result="win").height for some in (before, after))
        trend = "up" if now / after.height > was / before.height else "down"
        text = (
            f"From {when_played(games, at)}, {us} won {with_share(now, after.height)},"
            f" {trend} from {with_share(was, before.height)}."
        )
        near = [
            s
            for s in switches
            if abs(s[0] - at) <= max(2, _NEAR_SHARE * min(before.height, after.height))
        ]
        switches = [switch for switch in switches if all(switch is not other for other in near)]
        causes = [f" At about that time, {words}." for _, words, _ in near]
        causes += filter(None, (other_words(it, before, after) for it in ("map", "opponent")))
        if them and not causes:
            causes = list(_against_others(connection, us, them, before, after))
        findings.append(
            (at, Finding("change", text + "".join(causes), after["game_id"], games.height))
        )
    findings += [
        (
            at,
            Finding(
                "change", f"From {when_played(games, at)}, {words}.", after["game_id"], games.height
            ),
        )
        for at, words, after in switches
    ]
    return [finding for _, finding in sorted(findings, key=lambda pair: pair[0])]


def _against_others(
    connection: Connection, us: str, them: str, before: pl.DataFrame, after: pl.DataFrame
) -> Iterator[str]:
    """Whoever changed will show it against others too. Each of those is held against itself."""
    if (at := after["played_at"][0]) is None:
        return
    times = {"first": before["played_at"][0], "at": at, "last": after["played_at"][-1]}
    records = run(connection, "review/against_others", player=us, opponent=them, **times)
    earlier, later = pl.col("games_before"), pl.col("games_after")
    rate, weight = (
        (pl.col("wins_before") + pl.col("wins_after")) / (earlier + later),
        earlier * later / (earlier + later),
    )
    sums = records.group_by("player").agg(
        gain=(pl.col("wins_after") - later * rate).sum(),
        variance=(weight * rate * (1 - rate)).sum(),
        weight=weight.sum(),
    )
    for name, gain, variance, weights in sums.sort("player").rows():
        if (
            abs(gain) > _CLEAR_ERRORS * sqrt(variance)
            and (points := round(100 * abs(gain) / weights)) >= 5
        ):
            trend = "better" if gain > 0 else "worse"
            yield f" {name} then did {trend} against others, by {points} points."
