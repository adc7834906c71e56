"""A simulated defence in players' words."""

from collections.abc import Mapping

from comsat.analytics.combat.armies import Army
from comsat.analytics.counter.attacks import is_dangerous
from comsat.analytics.counter.defending import has_cloak
from comsat.analytics.counter.scoring import Fought
from comsat.broodwar import Item, format_time
from comsat.broodwar.bodies import value_of
from comsat.broodwar.tech_tree import THREATS

_SURE, _LIKELY = 0.8, 0.5


def counts_of(army: Army) -> dict[Item, int]:
    return {group.item: group.count for group in army.groups}


def listed(counts: Mapping[Item, int]) -> str:
    """Such as "4 Marines and a Bunker": the dearest first, and workers last."""
    order = sorted(counts, key=lambda it: ("worker" in it.traits, -counts[it] * value_of(it)))
    return _joined([_counted(item, counts[item]) for item in order])


def _joined(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _counted(item: Item, count: int) -> str:
    if count > 1:
        return f"{count} {item.plural_label}"
    return f"{'an' if item.label[0] in 'AEIOU' or item.label == 'SCV' else 'a'} {item.label}"


def defenders_of(fought: Fought) -> dict[Item, int]:
    """Overlords are worth a word only against what is cloaked."""
    is_cloaked = has_cloak(fought.attackers)
    counts = counts_of(fought.defence.defenders)
    return {item: count for item, count in counts.items() if is_cloaked or not item.provides_halves}


def sentence(fought: Fought) -> str:
    """Such as "Holds the 2:50 Zerglings with 4 Marines and a Bunker"."""
    attack, defence, attackers = fought.attack, fought.defence, counts_of(fought.attackers)
    attackers = {item: count for item, count in attackers.items() if is_dangerous(item)}
    main = max(attackers, key=lambda item: attackers[item] * value_of(item))
    # What is cloaked or flies decides a fight, however few there are.
    named = [it for it in attackers if it is main or it.name in THREATS["cloak"] | THREATS["air"]]
    kinds = _joined([it.plural_label if attackers[it] > 1 else it.label for it in named])
    if defence.holds >= _LIKELY:
        verbs = (
            ("Holds", "Would hold") if defence.holds >= _SURE else ("Just holds", "Would just hold")
        )
    else:
        verbs = "Falls to", "Would fall to"
    verb = verbs[not attack.is_recorded]
    mine = listed(defenders_of(fought)) or "nothing"
    return f"{verb} the {format_time(attack.frame)} {kinds} with {mine}"
