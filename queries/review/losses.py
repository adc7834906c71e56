"""What sets a player's losses apart from their wins."""

from collections.abc import Iterator
from typing import Unpack

import numpy as np
import polars as pl

from comsat.analytics.arrays import Booleans
from comsat.analytics.review.changes import exact_chance
from comsat.analytics.review.patterns import chances_by_luck
from comsat.broodwar.serialising import plural
from comsat.queries.filters import Filters
from comsat.queries.findings import Finding, Findings, finding_table, with_share
from comsat.queries.meetings import meetings
from comsat.queries.names import find_player
from comsat.queries.review.changes import change_findings, with_recognised
from comsat.queries.review.traits import Trait, traits_of
from comsat.queries.review.unseen import unseen_findings
from comsat.queries.session import read_session
from comsat.warehouse.storage.database import Connection, PathLike

# Together, how often results in random order get a finding at most.
_FALSE_PATTERNS, _FALSE_CHANGES = 0.025, 0.02
_MOST_GAMES = 10_000  # the latest
_MOST_OF_A_TOPIC = 3
_LEAST_GAP = 0.05  # in thousands of games, what is sure may still be too small to matter
_STILL_CLEAR = 0.001


def why(
    db: PathLike, player: str, opponent: str | None = None, **filters: Unpack[Filters]
) -> Findings:
    """What sets a player's lost duels apart from the won, and when either side changed.

    There are no rows if nothing does so by more than luck. A finding's `game_ids` are the `games`
    that have its trait, among `of_games` in which that is known.
    """
    with read_session(db) as connection:
        us = find_player(connection, player)
        them = None if opponent is None else find_player(connection, opponent)
        games = decided_duels(meetings(connection, us, them, filters))
        findings = why_lost(connection, games.tail(_MOST_GAMES), us, them)
    return Findings(finding_table(findings), _basis(games, us, them, bool(findings)))


def decided_duels(met: pl.DataFrame) -> pl.DataFrame:
    is_decided = pl.col("result").is_in(["win", "loss"])
    return with_recognised(met.filter("duel", is_decided, pl.col("player") != pl.col("opponent")))


def why_lost(
    connection: Connection, games: pl.DataFrame, us: str, them: str | None
) -> list[Finding]:
    """`games` are from `decided_duels`."""
    if games.is_empty():
        return []
    traits = traits_of(connection, games, us, them) if games["result"].n_unique() > 1 else []
    changes = change_findings(connection, games, us, them, _FALSE_CHANGES)
    return [*_patterns(games, traits, us), *unseen_findings(connection, games), *changes]


def _patterns(games: pl.DataFrame, traits: list[Trait], us: str) -> Iterator[Finding]:
    """The clearest first."""
    if not traits:
        return
    lost = (games["result"] == "loss").to_numpy()
    has = np.array([trait.has.fill_null(False).to_numpy() for trait in traits])
    known = np.array([trait.has.is_not_null().to_numpy() for trait in traits])
    chances, surprises = chances_by_luck(lost, has, known)
    told: list[int] = []
    for at in np.argsort(-surprises, kind="stable")[: (chances <= _FALSE_PATTERNS).sum()]:
        trait, inside, outside = traits[at], has[at], known[at] & ~has[at]
        alike = [other for other in told if traits[other].topic == trait.topic]
        if (
            len(alike) >= _MOST_OF_A_TOPIC
            or abs(lost[inside].mean() - lost[outside].mean()) < _LEAST_GAP
            or any(traits[other].subject == trait.subject for other in told)
            or (alike and not _adds_to(lost, has[at], known[at], has[alike]))
        ):
            continue
        told.append(at)
        words, other_words = trait.words, trait.other_words
        if other_words and lost[inside].mean() < lost[outside].mean():
            inside, outside, words, other_words = outside, inside, other_words, words
        verb, counted = (
            ("lost", lost) if lost[inside].mean() > lost[outside].mean() else ("won", ~lost)
        )
        ours, rest = (with_share(counted[some].sum(), some.sum()) for some in (inside, outside))
        text = f"{us} {verb} {ours} {words}, and {rest} {other_words or 'of the others'}."
        if trait.subject.startswith("own "):  # to crash is to lose
            text = (
                f"{us} lost {plural(lost[inside].sum(), 'game')} {words}, of {lost.sum():,} losses."
            )
        yield Finding(trait.topic, text, games["game_id"].filter(inside), int(known[at].sum()))


def _adds_to(lost: Booleans, has: Booleans, known: Booleans, told: Booleans) -> bool:
    """If one map loses every game, the others only seem good. So leave out what has been told."""
    for apart in (~told.any(axis=0), told.all(axis=0)):
        some, rest = has & apart, known & apart
        if (
            exact_chance(*(int(games.sum()) for games in (some & lost, some, rest & lost, rest)))
            < _STILL_CLEAR
        ):
            return True
    return False


def _basis(games: pl.DataFrame, us: str, them: str | None, has_findings: bool) -> str:
    against = f" against {them}" if them else ""
    if games.is_empty():
        return f"{us} has no won or lost one-on-one game{against} here."
    losses, wins = (games.filter(result=result) for result in ("loss", "win"))
    words = f"{us} won {wins.height:,} and lost {losses.height:,}{against}"
    if faults := losses["fault"].count():
        words += f", {faults:,} of them by crashing or timing out"
    words += "." + f" The latest {_MOST_GAMES:,} were tested." * (games.height > _MOST_GAMES)
    if has_findings:
        return f"{words} What goes with losing need not be its cause."
    if losses.is_empty() or wins.is_empty():
        return f"{words} It takes both wins and losses to tell them apart."
    return f"{words} Nothing sets the losses apart from the wins by more than luck would."
