"""The search stage: a beam search for the likeliest choice of which orders took effect.

Each doubtful order splits every hypothesis in two. Later events then favour some: the money that a
building needed, the workers that turned up, the time at which the player came back to a queue.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds.evidence.gathering import Evidence
from comsat.analytics.builds.search.events import list_events
from comsat.analytics.builds.search.hypothesis import (
    HYPOTHESIS,
    accept,
    is_choice,
    observe,
    pass_time,
    reject,
    start_hypothesis,
    weigh,
)
from comsat.analytics.builds.search.priors import Priors, priors_of
from comsat.analytics.economy.state import ECONOMY, LOG_ENTRY, Economy, new_economy
from comsat.broodwar import parse_time
from comsat.broodwar.clock import NEVER
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_WIDTH = 24
_LATE_WIDTH = 3  # by then the bank is too unsure for more hypotheses to help
_LATE_FRAME = parse_time("11:00")
_HOPELESS_LOG_ODDS = 7.0  # behind the best
_VOTE_DELAY = 40  # choices after which the hypotheses' vote on one is taken
_ALIKE_FRAMES = 48

DECISION = np.dtype(
    [
        ("accepted", "?"),
        ("reason", "u1"),  # if not: a Verdict on money or supply, or NO_REASON
        ("vote", "f4"),  # the share of the hypotheses' weight that accepted it
    ]
)
# Hypotheses share their past, so each holds a linked list of the attempts that it accepted.
_LINK = np.dtype([("attempt", "i4"), ("previous", "i4")])


class Findings(NamedTuple):
    """Both have a row for each attempt."""

    decisions: Rows
    log: Rows


class _Beam(NamedTuple):
    """A hypothesis and its economy share a row. `rows` begins with those that are in use."""

    hypotheses: Rows
    economies: Rows
    rows: NDArray[np.int64]


def search(evidence: Evidence) -> Findings:
    events, priors = list_events(evidence), priors_of(evidence)
    is_observed = evidence.income.is_observed
    decisions = np.zeros(len(evidence.attempts), DECISION)
    log = np.array((NEVER, 0, NEVER), LOG_ENTRY).repeat(len(evidence.attempts))
    start = new_economy(evidence.race)
    _choose(events, start, is_observed, priors, decisions)
    _follow_decisions(events, start, is_observed, priors, decisions, log)
    return Findings(decisions, log)


@kernel
def _choose(events: Rows, start: Rows, is_observed: bool, priors: Priors, decisions: Rows) -> None:
    """Fill in `accepted` and `vote`."""
    size, no_log = 2 * _WIDTH, np.empty(0, LOG_ENTRY)
    beam, live = _Beam(np.zeros(size, HYPOTHESIS), np.empty(size, ECONOMY), np.arange(size)), 1
    beam.economies[0] = start[0]
    start_hypothesis(beam.hypotheses[0], priors)
    yes_scores, no_scores = np.empty(size), np.empty(size)
    links, link_count = np.empty(size * len(decisions), _LINK), 0
    chosen, choice_count = np.empty(len(decisions), np.int32), 0  # the attempts, in turn
    for event in events:
        best = -math.inf
        for place in range(live):
            row = beam.rows[place]
            economy, hypothesis = beam.economies[row], beam.hypotheses[row]
            pass_time(economy, hypothesis, event, is_observed, priors, no_log)
            if is_choice(event):
                yes_scores[place], no_scores[place] = _scores(economy, hypothesis, event, priors)
                best = max(best, yes_scores[place], no_scores[place])
            else:
                observe(economy, hypothesis, event, priors, no_log)
        if not is_choice(event):
            continue
        for place in range(live):
            yes, no, cutoff = yes_scores[place], no_scores[place], best - _HOPELESS_LOG_ODDS
            yes_row = no_row = beam.rows[place]
            if yes > cutoff and no > cutoff:
                no_row = beam.rows[live]
                live += 1
                beam.economies[no_row] = beam.economies[yes_row]
                beam.hypotheses[no_row] = beam.hypotheses[yes_row]
            beam.hypotheses[yes_row]["score"] = -math.inf
            if no > cutoff:
                reject(beam.economies[no_row], beam.hypotheses[no_row], event, priors)
                _note_choice(beam.hypotheses[no_row], False, no - best)
            if yes > cutoff:
                hypothesis, link = beam.hypotheses[yes_row], links[link_count]
                accept(beam.economies[yes_row], hypothesis, event, priors, no_log)
                _note_choice(hypothesis, True, yes - best)
                link["attempt"], link["previous"] = event["attempt"], hypothesis["last_accepted"]
                hypothesis["last_accepted"] = link_count
                link_count += 1
        live = _prune(beam, live, _LATE_WIDTH if event["frame"] > _LATE_FRAME else _WIDTH)
        chosen[choice_count] = event["attempt"]
        choice_count += 1
        if choice_count > _VOTE_DELAY:
            decisions[chosen[choice_count - _VOTE_DELAY - 1]]["vote"] = _vote(
                beam, live, _VOTE_DELAY
            )
    live = _prune(beam, live, live)
    for age in range(min(choice_count, _VOTE_DELAY)):
        decisions[chosen[choice_count - age - 1]]["vote"] = _vote(beam, live, age)
    link_row = beam.hypotheses["last_accepted"][beam.rows[0]]  # a record would outlive its array
    while link_row >= 0:
        decisions[links[link_row]["attempt"]]["accepted"] = True
        link_row = links[link_row]["previous"]


@kernel
def _follow_decisions(
    events: Rows, start: Rows, is_observed: bool, priors: Priors, decisions: Rows, log: Rows
) -> None:
    """Play the winner through alone, to log its starts and its reasons for each failure."""
    hypotheses = np.zeros(1, HYPOTHESIS)
    start_hypothesis(hypotheses[0], priors)
    for event in events:
        economy, hypothesis = start[0], hypotheses[0]
        pass_time(economy, hypothesis, event, is_observed, priors, log)
        if not is_choice(event):
            observe(economy, hypothesis, event, priors, log)
        elif decisions[event["attempt"]]["accepted"]:
            accept(economy, hypothesis, event, priors, log)
        else:
            decisions[event["attempt"]]["reason"] = reject(economy, hypothesis, event, priors)


def _scores(economy: Economy, hypothesis: Any, event: Any, priors: Priors) -> tuple[float, float]:
    """If the attempt took effect, and if not. What is proven or disproven has only one way."""
    yes, no = weigh(economy, hypothesis, event, priors)
    yes, no = (
        hypothesis["score"] + math.log(yes + 1e-300),
        hypothesis["score"] + math.log(no + 1e-300),
    )
    if math.isinf(event["log_odds"]):
        return (yes, -math.inf) if event["log_odds"] > 0 else (-math.inf, no)
    return yes, no


def _note_choice(hypothesis: Any, accepted: bool, score: float) -> None:
    hypothesis["score"] = score
    hypothesis["recent_choices"] = hypothesis["recent_choices"] << 1 | int(accepted)


def _prune(beam: _Beam, live: int, width: int) -> int:
    """Sort the hypotheses, best first, merge those that are alike, and keep up to `width`."""
    hypotheses, economies, rows = beam
    for place in range(1, live):
        row = rows[place]
        while place and hypotheses[rows[place - 1]]["score"] < hypotheses[row]["score"]:
            rows[place] = rows[place - 1]
            place -= 1
        rows[place] = row
    kept = 0
    for place in range(live):
        row = rows[place]
        hypothesis, is_new = hypotheses[row], True
        for better_place in range(kept):
            better = rows[better_place]
            made_the_same = hypotheses[better]["signature"] == hypothesis["signature"]
            if made_the_same and _queues_finish_together(economies[better], economies[row]):
                _merge(economies[better], hypotheses[better], economies[row], hypothesis)
                is_new = False
                break
        if is_new and kept < width and hypothesis["score"] > -math.inf:
            rows[place], rows[kept] = rows[kept], row
            kept += 1
    return kept


def _queues_finish_together(one: Economy, other: Economy) -> bool:
    for queue in range(one["queue_count"]):
        if abs(one["due_frame"][queue] - other["due_frame"][queue]) > _ALIKE_FRAMES:
            return False
    return True


def _merge(economy: Economy, hypothesis: Any, other_economy: Economy, other: Any) -> None:
    odds = math.exp(other["score"] - hypothesis["score"])
    share, apart = odds / (1 + odds), other_economy["minerals"] - economy["minerals"]
    hypothesis["score"] += math.log(1 + odds)
    economy["minerals"] += share * apart
    hypothesis["efficiency"] += share * (other["efficiency"] - hypothesis["efficiency"])
    hypothesis["minerals_var"] += share * (1 - share) * apart * apart


def _vote(beam: _Beam, live: int, age: int) -> float:
    """The weighted share of the hypotheses that accepted the choice made `age` choices ago."""
    yes = total = 0.0
    best_score = beam.hypotheses[beam.rows[0]]["score"]
    for place in range(live):
        hypothesis = beam.hypotheses[beam.rows[place]]
        weight = math.exp(hypothesis["score"] - best_score)
        yes += weight * (hypothesis["recent_choices"] >> age & 1)
        total += weight
    return yes / total
