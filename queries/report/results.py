"""What an opponent's results tell: their record, how they take a loss, and what has beaten them."""

from collections.abc import Iterator, Sequence

import polars as pl

from comsat.analytics.rates import wilson_interval
from comsat.analytics.review.changes import exact_chance
from comsat.analytics.story.wording import listed
from comsat.broodwar import format_time, parse_time
from comsat.broodwar.serialising import percent, plural
from comsat.queries.findings import Finding, out_of, usual_time, when_played, with_share
from comsat.queries.report.attacks import force_words, middle_deed
from comsat.queries.report.records import commonest
from comsat.queries.report.replays import Played
from comsat.queries.review.changes import (
    in_known_order,
    other_words,
    periods,
    switch_words,
    with_their_opening,
)

_CUT_SHORT = ("crash", "time-out", "disconnect")
_QUICK = "6:00"
_FALSE_CHANGES = 0.015  # each for their openings, their follow-ups and their results
_FEWEST_TO_JUDGE_CHANGE = 14
_LATEST_GAMES, _FEWEST_EARLIER_GAMES = 3, 5
_FEWEST_REMATCHES = 5
_MOST_ANSWERS, _MOST_SINGLE_WINS = 2, 4
_MAP_BY_LUCK = 0.01

_RUSH_SHARE = 0.2

_WON, _LOST = pl.col("their_result") == "win", pl.col("their_result") == "loss"


def record(games: pl.DataFrame) -> Iterator[Finding]:
    won, lost = games.filter(_WON), games.filter(_LOST)
    text = f"They won {won.height:,} and lost {lost.height:,}"
    if rest := games.height - won.height - lost.height:
        text += f", with {rest:,} unknown or drawn"
    if not (won.height or lost.height):
        text = f"{plural(games.height, 'game')} without a known winner"
    if games["played_at"].null_count() == 0:
        days = games["played_at"].drop_nulls().dt.date().unique().sort().to_list()
        text += f", from {days[0]} to {days[-1]}" if len(days) > 1 else f", on {days[0]}"
    lengths = [
        f"{usual_time(frames)} when they {verb}"
        for verb, some in (("win", won), ("lose", lost))
        if len(frames := _played_out(some)["frames"])
    ]
    text += f". A game takes {listed(lengths)}." if lengths else "."
    yield Finding("record", text, games["game_id"], games.height)


def _played_out(games: pl.DataFrame) -> pl.DataFrame:
    return games.filter(~pl.col("ending").is_in(_CUT_SHORT)).drop_nulls("frames")


def quick_wins(games: pl.DataFrame) -> Iterator[Finding]:
    """Where nothing tells what they built, these are the sign of a rush."""
    if (won := _played_out(games.filter(_WON))).height:
        quick = won.filter(pl.col("frames") < parse_time(_QUICK))
        text = f"Played-out wins before {_QUICK}: {out_of(quick.height, won.height)}"
        text += ", which suggests a rush." if quick.height >= _RUSH_SHARE * won.height else "."
        yield Finding("cheese", text, (quick if quick.height else won)["game_id"], won.height)


def after_a_loss(games: pl.DataFrame) -> Iterator[Finding]:
    """Bots learn for each opponent, so where most games are rematches only those count."""
    games = in_known_order(with_their_opening(games))
    last = pl.col("their_result", "their_opening").shift()
    rematches = games.height - games["player"].n_unique()
    if rematches >= max(_FEWEST_REMATCHES, games.height / 2):
        last = last.over("player")
    turns = games.with_columns(last.name.prefix("last_"))
    turns = turns.drop_nulls(["their_opening", "last_their_opening"])
    after_loss, after_win = (turns.filter(last_their_result=it) for it in ("loss", "win"))
    if after_loss.is_empty():
        return
    is_other = pl.col("their_opening") != pl.col("last_their_opening")
    changed = after_loss.filter(is_other)
    text = (
        f"After a loss they kept their opening, in {out_of(after_loss.height, after_loss.height)}"
    )
    for name, some in commonest(changed, "their_opening")[:1]:
        text = f"After a loss they changed openings in {out_of(changed.height, after_loss.height)}"
        if some.height == changed.height:
            text += f", to {name}"
        elif some.height > 1:
            text += f", to {name} in {some.height:,}"
    if after_win.height:
        count = out_of(after_win.filter(is_other).height, after_win.height)
        text += f". After a win they changed in {count}"
    ids = (changed if changed.height else after_loss)["game_id"]
    yield Finding("after a loss", f"{text}.", ids, after_loss.height)


def lately(games: pl.DataFrame) -> list[Finding]:
    """The last change in what they play, and in how they fare."""
    games, findings = with_their_opening(games), []
    for column in ("their_opening", "opponent_follow_up"):
        for at, before, after in list(periods(games, column, _FALSE_CHANGES))[-1:]:
            switch = switch_words(column, before, after)
            text = f"From {when_played(games, at)}, they moved {switch}."
            findings.append(Finding("lately", text, after["game_id"], games.height))
    findings = findings or list(_novelties(in_known_order(games).drop_nulls("their_opening")))
    decided = games.with_columns(won=pl.when(_WON | _LOST).then(_WON))
    for at, before, after in list(periods(decided, "won", _FALSE_CHANGES))[-1:]:
        was, now = (with_share(int(some["won"].sum()), some.height) for some in (before, after))
        text = f"From {when_played(games, at)}, they won {now}, after {was}."
        text += other_words("map", before, after) + other_words("player", before, after)
        findings.append(Finding("lately", text, after["game_id"], games.height))
    if not findings and games.height >= _FEWEST_TO_JUDGE_CHANGE:
        text = f"Nothing has clearly changed over {games.height:,} games."
        findings.append(Finding("lately", text, games["game_id"], games.height))
    return findings


def _novelties(games: pl.DataFrame) -> Iterator[Finding]:
    """Of a player who had settled habits."""
    earlier, latest = games.head(-_LATEST_GAMES), games.tail(_LATEST_GAMES)
    known = earlier["their_opening"].unique()
    new = latest.filter(~pl.col("their_opening").is_in(known.implode()))
    if new.height and earlier.height >= max(_FEWEST_EARLIER_GAMES, 2 * len(known)):
        text = (
            f"New in {new.height} of their last {latest.height}, and in none of the"
            f" {earlier.height:,} before: {listed(new['their_opening'].unique().sort())}."
        )
        yield Finding("lately", text, new["game_id"], games.height)


def beaten_by(games: pl.DataFrame, played: Sequence[Played]) -> Iterator[Finding]:
    decided = games.filter(_WON | _LOST)
    if (lost := decided.filter(_LOST)).is_empty():
        if decided.height:
            text = f"Nothing has beaten them in {plural(decided.height, 'game')}."
            yield Finding("beaten by", text, decided["game_id"], decided.height)
        return
    # The finest names that say more than "once".
    named = [column for column in ("strategy", "opening") if lost[column].count()]
    repeated = [column for column in named if lost[column].drop_nulls().is_duplicated().any()]
    if repeated:
        yield from _best(decided, repeated[0])
    elif named:
        winners = lost.drop_nulls(named[0]).tail(_MOST_SINGLE_WINS)
        text = f"Once{' each' * (winners.height > 1)}: {listed(winners[named[0]])}."
        yield Finding("beaten by", text, winners["game_id"], decided.height)
    elif decided["player"].n_unique() > 1:
        yield from _best(decided, "player")
    yield from _worst_map(decided)
    if (faults := lost.filter(pl.col("ending").is_in(_CUT_SHORT[:2]))).height:
        kinds = listed(f"{some.height:,} by a {name}" for name, some in commonest(faults, "ending"))
        text = f"Of their {lost.height:,} losses, {kinds}."
        yield Finding("beaten by", text, faults["game_id"], lost.height)
    yield from _struck_first(played, set(lost["game_id"].tail(len(played))))


def _best(decided: pl.DataFrame, column: str) -> Iterator[Finding]:
    """By the low end of the interval, so that one lucky win does not lead."""
    records = [(name, some.filter(_LOST), some.height) for name, some in commonest(decided, column)]
    records.sort(key=lambda record: -wilson_interval(record[1].height, record[2])[0])
    for name, won, count in records[:_MOST_ANSWERS]:
        if won.height:
            text = f"{name} beat them in {out_of(won.height, count)}."
            yield Finding("beaten by", text, won["game_id"], count)


def _worst_map(decided: pl.DataFrame) -> Iterator[Finding]:
    decided = decided.drop_nulls("map")
    maps = decided.group_by("map").agg(lost=_LOST.sum(), games=pl.len())
    maps = maps.sort(pl.col("lost") / (pl.col("games") + 2), "map")
    all_lost = int(maps["lost"].sum())
    for name, lost, count in maps.tail(1).rows():
        chance = exact_chance(lost, count, all_lost, decided.height) * maps.height
        if chance < _MAP_BY_LUCK and lost * decided.height > all_lost * count:
            elsewhere = percent((all_lost - lost) / (decided.height - count))
            text = f"On {name} they lost {with_share(lost, count)}, and elsewhere {elsewhere}."
            yield Finding("beaten by", text, decided.filter(_LOST, map=name)["game_id"], count)


def _struck_first(played: Sequence[Played], lost: set[str]) -> Iterator[Finding]:
    told = [game for game in played if game.game_id in lost and game.deeds is not None]
    blows = {
        game.game_id: game.blows[0]
        for game in told
        if game.blows and not (game.first_blow and game.first_blow.frame < game.blows[0].frame)
    }
    if blows and 2 * len(blows) >= len(told):
        middle = middle_deed(blows.values())
        count = f"{out_of(len(blows), len(told))} losses" if len(told) > 1 else "that loss"
        how = f"at {format_time(middle.frame)}{force_words(middle)}"
        text = f"In {count} they were attacked first, {how}."
        yield Finding("beaten by", text, list(blows), len(told))
