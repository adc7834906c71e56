"""How unsure the bank is, and what each order teaches about it.

Minerals and the player's mining efficiency are one normal distribution, and gas another. An order
that was or was not affordable cuts off one side, and the result is taken as normal again.
"""

import math
from typing import Any

from comsat.analytics.builds.search.priors import Priors
from comsat.analytics.economy.rules import RULES
from comsat.analytics.economy.state import Economy

BELIEF_FIELDS = [
    (name, "f8")
    for name in (
        *("efficiency", "efficiency_var", "covariance", "minerals_var", "gas_var"),
        *("mineral_chance", "gas_chance"),
    )
]

_SURPRISE = 2.5  # standard deviations, beyond which the model is taken to have missed something


def earn(
    economy: Economy, belief: Any, minerals: float, gas: float, drift: float, priors: Priors
) -> None:
    """Add expected income. `drift` scales how far the truth may stray from it."""
    economy["minerals"] += belief["efficiency"] * minerals
    economy["gas"] += gas
    belief["minerals_var"] += minerals * (
        2 * belief["covariance"]
        + minerals * belief["efficiency_var"]
        + drift * priors.mineral_noise
    )
    belief["covariance"] += minerals * belief["efficiency_var"]
    belief["efficiency_var"] += minerals * drift * priors.efficiency_noise
    belief["gas_var"] += gas * drift * priors.gas_noise


def set_chances_to_afford(economy: Economy, belief: Any, item: int, priors: Priors) -> None:
    """Set the chances that the bank has the item's price."""
    price = RULES[item]
    belief["mineral_chance"] = _chance(
        economy["minerals"], belief["minerals_var"], price["minerals"], priors
    )
    belief["gas_chance"] = _chance(economy["gas"], belief["gas_var"], price["gas"], priors)


def update_belief(
    economy: Economy, belief: Any, item: int, if_afforded: float, if_not: float, priors: Priors
) -> None:
    """Take in what has these chances with and without the price, after `set_chances_to_afford`."""
    mineral_chance, gas_chance = belief["mineral_chance"], belief["gas_chance"]
    lift = if_afforded - if_not
    if RULES[item]["minerals"]:
        margin = economy["minerals"] - RULES[item]["minerals"] + 1
        belief["minerals_var"] += _surprise_variance(
            margin, belief["minerals_var"], if_not, lift * gas_chance
        )
        variance, covariance = belief["minerals_var"], belief["covariance"]
        shift, shrink = _truncate(margin, variance + priors.load_var, if_not, lift * gas_chance)
        economy["minerals"] += variance * shift
        belief["efficiency"] = max(belief["efficiency"] + covariance * shift, 0.3)
        belief["minerals_var"] -= variance * variance * shrink
        belief["covariance"] -= variance * covariance * shrink
        belief["efficiency_var"] -= covariance * covariance * shrink
    if RULES[item]["gas"]:
        margin = economy["gas"] - RULES[item]["gas"] + 1
        belief["gas_var"] += _surprise_variance(
            margin, belief["gas_var"], if_not, lift * mineral_chance
        )
        variance = belief["gas_var"]
        shift, shrink = _truncate(margin, variance + priors.load_var, if_not, lift * mineral_chance)
        economy["gas"] += variance * shift
        belief["gas_var"] -= variance * variance * shrink


def _chance(bank: float, variance: float, price: int, priors: Priors) -> float:
    """With a heavy tail, so that no single surprise ends a hypothesis."""
    if price == 0:
        return 1.0
    z = (bank - price + 1) / math.sqrt(variance + priors.load_var)
    tail = _SURPRISE_CHANCE * (_SURPRISE / z) ** 4 if abs(z) > _SURPRISE else _normal_cdf(-abs(z))
    return 1 - tail if z > 0 else tail


def _surprise_variance(margin: float, variance: float, floor: float, lift: float) -> float:
    """The variance to add when what happened has no explanation but a far-off bank."""
    against = margin * lift < 0 and min(floor, floor + lift) < 0.01 * abs(lift)
    return max((margin / _SURPRISE) ** 2 - variance, 0.0) if against else 0.0


def _truncate(margin: float, variance: float, floor: float, lift: float) -> tuple[float, float]:
    """The moments' response to a likelihood of `floor`, plus `lift` if the margin is positive."""
    spread = math.sqrt(variance)
    z = margin / spread
    if abs(z) > 5:
        return 0.0, 0.0
    shift = lift * math.exp(-z * z / 2) / (math.sqrt(2 * math.pi) * spread)
    shift /= max(floor + lift * _normal_cdf(z), 1e-12)
    return shift, shift * (shift + z / spread)


def _normal_cdf(z: float) -> float:
    return 0.5 * math.erfc(-z / math.sqrt(2))


_SURPRISE_CHANCE = _normal_cdf(-_SURPRISE)
