"""A beam search for the likeliest account of which orders took effect.

Each doubtful order splits every account in two. Later events then favour some: the money that a
building needed, the workers that turned up, the time at which the player came back to a queue.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comsat.analytics.builds import events as ev
from comsat.analytics.builds.belief import appraise
from comsat.analytics.builds.hypothesis import ACCOUNT, accept, pass_time, reject, weigh, witness
from comsat.analytics.economy.state import ECONOMY, LOG_ENTRY, NEVER, Economy, new_economy
from comsat.broodwar import Race, parse_time
from comsat.parsers.kernel import kernel
from comsat.parsers.replay.commands import Rows

_WIDTH = 24
_LATE_WIDTH = 3  # by then the bank is too unsure for more accounts to help
_LATE_FRAME = parse_time("11:00")
_HOPELESS = 7.0  # log odds behind the best
_HINDSIGHT = 40  # choices after which the accounts' vote on one is taken
_ALIKE_FRAMES = 48

RULING = np.dtype([("accepted", "?"), ("reason", "u1"), ("chance", "f4")])
_NOT_STARTED = np.array((NEVER, 0, NEVER), LOG_ENTRY)


class Findings(NamedTuple):
    """One row for each attempt in both."""

    rulings: Rows
    log: Rows


def search(events: Rows, attempt_count: int, race: Race, observed: bool, tuning: Rows) -> Findings:
    rulings = np.zeros(attempt_count, RULING)
    log = _NOT_STARTED.repeat(attempt_count)
    economies, accounts = np.empty(2 * _WIDTH, ECONOMY), np.empty(2 * _WIDTH, ACCOUNT)
    # Numba copies a record byte by byte, and a row of words far faster.
    economy_words, account_words = (
        array.view(np.int64).reshape(2 * _WIDTH, -1) for array in (economies, accounts)
    )
    scores, choices = np.zeros((2, 2 * _WIDTH)), np.empty(attempt_count, np.int32)
    trail = np.empty((2 * _WIDTH * attempt_count + 1, 2), np.int32)
    # The first pass chooses. The second follows those choices alone, and logs the starts.
    for width, pass_log in ((_WIDTH, log[:0]), (1, log)):
        economy_words[0], account_words[0], slots = _start_words(race), 0, np.arange(2 * width)
        _search(
            events,
            economies,
            accounts,
            economy_words,
            account_words,
            slots,
            scores,
            trail,
            choices,
            observed,
            tuning,
            rulings,
            pass_log,
        )
    return Findings(rulings, log)


@cache
def _start_words(race: Race) -> NDArray[np.int64]:
    return new_economy(race).view(np.int64)


@kernel
def _search(
    events: Rows,
    economies: Rows,
    accounts: Rows,
    economy_words: Rows,
    account_words: Rows,
    slots: NDArray[np.int64],
    scores: Rows,
    trail: Rows,
    choices: Rows,
    observed: bool,
    tunings: Rows,
    rulings: Rows,
    log: Rows,
) -> None:
    """The live accounts are those of `slots[:live]`, and `scores` has theirs for yes and for no.

    With a `log` it follows the choices in `rulings`, whose reasons are then the chosen account's.
    """
    tuning, choosing = tunings[0], len(log) == 0
    account = accounts[0]
    account["efficiency"], account["efficiency_var"] = 1.0, tuning["efficiency_var"]
    account["trail"] = account["met_queue"] = -1
    live, trail_length, choice_count = 1, 0, 0
    for index in range(len(events)):
        event = events[index]
        chooses = event["kind"] == ev.START or event["kind"] == ev.TRAIN
        best = -math.inf
        for place in range(live):
            economy, account = economies[slots[place]], accounts[slots[place]]
            pass_time(economy, account, event, observed, tuning, log)
            if not chooses:
                witness(economy, account, event, tuning, log)
                continue
            appraise(economy, account, event["item"], tuning)
            if choosing:
                yes, no = weigh(economy, account, event, tuning)
                scores[0, place] = account["score"] + math.log(yes + 1e-300)
                scores[1, place] = account["score"] + math.log(no + 1e-300)
                if math.isinf(event["odds"]):
                    scores[int(event["odds"] > 0), place] = -math.inf
            else:
                scores[:, place] = -math.inf
                scores[int(not rulings[event["attempt"]]["accepted"]), place] = 0.0
            best = max(best, scores[0, place], scores[1, place])
        if not chooses:
            continue
        for place in range(live):
            yes, no = scores[0, place], scores[1, place]
            slot = other = slots[place]
            if yes > best - _HOPELESS and no > best - _HOPELESS:
                other = slots[live]
                live += 1
                _copy(economy_words, slot, other)
                _copy(account_words, slot, other)
            accounts[slot]["score"] = -math.inf
            if no > best - _HOPELESS:
                account = accounts[other]
                rulings[event["attempt"]]["reason"] = reject(
                    economies[other], account, event, tuning
                )
                account["score"], account["recent"] = no - best, account["recent"] << 1
            if yes > best - _HOPELESS:
                account = accounts[slot]
                accept(economies[slot], account, event, tuning, log)
                account["score"], account["recent"] = yes - best, account["recent"] << 1 | 1
                trail[trail_length, 0], trail[trail_length, 1] = account["trail"], event["attempt"]
                account["trail"] = trail_length
                trail_length += 1
        width = min(len(slots) // 2, _LATE_WIDTH if event["frame"] > _LATE_FRAME else _WIDTH)
        live = _prune(economies, accounts, slots, live, width)
        choices[choice_count] = event["attempt"]
        choice_count += 1
        if choosing and choice_count > _HINDSIGHT:
            _vote(
                accounts,
                slots,
                live,
                _HINDSIGHT,
                rulings[choices[choice_count - _HINDSIGHT - 1]],
            )
    if choosing:
        live = _prune(economies, accounts, slots, live, live)
        for age in range(min(choice_count, _HINDSIGHT)):
            _vote(accounts, slots, live, age, rulings[choices[choice_count - age - 1]])
        link = accounts[slots[0]]["trail"]
        while link >= 0:
            rulings[trail[link, 1]]["accepted"] = True
            link = trail[link, 0]


def _copy(words: Rows, source: int, target: int) -> None:
    for word in range(words.shape[1]):
        words[target, word] = words[source, word]


def _prune(economies: Rows, accounts: Rows, slots: Rows, live: int, width: int) -> int:
    """Sort the accounts, best first, fold together those that are alike, and keep `width`."""
    for place in range(1, live):
        slot = slots[place]
        while place and accounts[slots[place - 1]]["score"] < accounts[slot]["score"]:
            slots[place] = slots[place - 1]
            place -= 1
        slots[place] = slot
    kept = 0
    for place in range(live):
        slot = slots[place]
        account, is_new = accounts[slot], True
        for better in slots[:kept]:
            same = accounts[better]["signature"] == account["signature"]
            if same and _keep_time(economies[better], economies[slot]):
                _fold(economies[better], accounts[better], economies[slot], account)
                is_new = False
                break
        if is_new and kept < width and account["score"] > -math.inf:
            slots[place], slots[kept] = slots[kept], slot
            kept += 1
    return kept


def _keep_time(one: Economy, other: Economy) -> bool:
    for queue in range(one["queue_count"]):
        if abs(one["due_frame"][queue] - other["due_frame"][queue]) > _ALIKE_FRAMES:
            return False
    return True


def _fold(economy: Economy, account: Any, other_economy: Economy, other: Any) -> None:
    odds = math.exp(other["score"] - account["score"])
    share, apart = odds / (1 + odds), other_economy["minerals"] - economy["minerals"]
    account["score"] += math.log(1 + odds)
    economy["minerals"] += share * apart
    account["efficiency"] += share * (other["efficiency"] - account["efficiency"])
    account["minerals_var"] += share * (1 - share) * apart * apart


def _vote(accounts: Rows, slots: Rows, live: int, age: int, ruling: Any) -> None:
    yes = total = 0.0
    for slot in slots[:live]:
        weight = math.exp(accounts[slot]["score"] - accounts[slots[0]]["score"])
        yes += weight * (accounts[slot]["recent"] >> age & 1)
        total += weight
    ruling["chance"] = yes / total
