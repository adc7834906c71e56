"""From likeness to the chance of being one person.

Before the habits are seen, the player is as likely to be known as not, and each known game is as
likely to be theirs as another. So the more there are, the closer a likeness has to be.
"""

import numpy as np

from comsat.analytics.arrays import Floats, Integers, Singles
from comsat.analytics.habits.likeness import Profiles

TERMS = (
    *("bias", "likeness", "doubt", "likeness by doubt", "unequal lengths", "both short"),
    *("other race", "both bots", "one bot"),
)
_LIKENESS, _DOUBT, _BY_DOUBT = map(TERMS.index, ("likeness", "doubt", "likeness by doubt"))

_SUREST = 0.99  # a few hundred players cannot vouch for more
_CLOSEST = 0.99
_SMALLEST_CROWD = 4  # fewer names may all be one person's
_USUAL_CROWD = 0.2  # the likeness of people of one time and level
_ALIAS_ODDS = 1 / 4  # few names have a second one in the same warehouse


def terms_of(alike: Singles, some: Profiles, others: Profiles) -> Singles:
    """For every pair, with a last axis of `TERMS`."""
    alike = np.arctanh(alike.clip(-_CLOSEST, _CLOSEST))  # near 1, a small step says much
    doubt = 1 - np.outer(*(np.sqrt(p.weights / (p.weights + 1)) for p in (some, others)))
    our_shortness, their_shortness = (1 - p.weights / p.games for p in (some, others))
    terms = (
        *(np.ones_like(alike), alike, doubt, alike * doubt),
        np.abs(our_shortness[:, None] - their_shortness),
        np.minimum(our_shortness[:, None], their_shortness),
        some.races[:, None] != others.races,
        some.bots[:, None] & others.bots,
        some.bots[:, None] != others.bots,
    )
    return np.stack(terms, axis=-1, dtype=np.float32)


def evidence(weights: Floats, terms: Singles, names: Integers) -> Floats:
    """How many times likelier each pair's habits are of one person than of two.

    `names` numbers the columns by name, in order. Where most of those names play alike, as forks of
    one bot do, so may a stranger. Then only likeness beyond the crowd's is evidence, and the rest
    shares out the chance that there was before.
    """
    logs = terms @ weights
    starts = np.flatnonzero(np.diff(names, prepend=-1))
    if len(starts) < _SMALLEST_CROWD:
        return np.exp(logs)

    def of_middling_name(values: Floats | Singles) -> Floats:
        middle = min(len(starts) // 2, len(starts) - _SMALLEST_CROWD)
        by_name = np.maximum.reduceat(values, starts, axis=1)
        return np.asarray(np.partition(by_name, middle, axis=1)[:, middle, None])

    shared = np.maximum(0, of_middling_name(terms[..., _LIKENESS]) - _USUAL_CROWD)
    beyond = np.exp(logs - shared * (weights[_LIKENESS] + weights[_BY_DOUBT] * terms[..., _DOUBT]))
    found = np.exp(logs)
    crowd = of_middling_name(found) * (shared > 0)
    return np.asarray(beyond + crowd / (1 + crowd) * found / found.mean(axis=1, keepdims=True))


def chances_of_profiles(their_evidence: Floats, games: Integers) -> Floats:
    """The chance of each known profile. What is left of 1 is that of nobody known."""
    odds = their_evidence * games / max(1, games.sum())
    return np.asarray(_SUREST * odds / (1 + odds.sum()))


def chance_of_alias(pair_evidence: Floats, name_count: int) -> Floats:
    """Pairs do not compete, since one person may have many names."""
    odds = pair_evidence * _ALIAS_ODDS / max(1, name_count - 1)
    return _SUREST * odds / (1 + odds)
