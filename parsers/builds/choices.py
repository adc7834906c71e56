"""The openings that a configuration chooses but does not have."""

import re
from collections.abc import Iterator
from typing import Any

_CHOICE = re.compile(r"[PTZ]v[PTZU]|Protoss|Terran|Zerg")
_GROUPS_OF_CHOICES = ("StrategyCombos", "CounterStrategies", "MapSpecificStrategy")


def unknown_choices(config: Any) -> list[str]:
    """A sentence for each. A bot that draws one starts the game with no book."""
    if "openers" in config:
        strategies = [it for it in _of(config, "strategies", list) if isinstance(it, dict)]
        default = _of(_of(config, "strategy", dict), "default", dict)
        names = ["random", *(strategy.get("name") for strategy in strategies)]
        lacking = [
            it.get("opener") for it in strategies if str(it.get("opener")) not in config["openers"]
        ]
        lacking += [name for name in default.values() if name not in names]
    else:
        strategy = _of(config, "Strategy", dict)
        by_enemy = strategy.get("UseEnemySpecificStrategy") is not False
        groups = [*_GROUPS_OF_CHOICES, *["EnemySpecificStrategy"] * by_enemy]
        openings = _of(strategy, "Strategies", dict)
        races = sorted({str(it.get("Race")) for it in openings.values() if isinstance(it, dict)})
        choices = [choice for key, choice in strategy.items() if _CHOICE.fullmatch(key)]
        choices += [choice for key in groups for choice in _of(strategy, key, dict).values()]
        known = openings | _of(strategy, "StrategyCombos", dict)
        lacking = [
            name for choice in choices for name in _names_in(choice, races) if name not in known
        ]
    return [
        f"It chooses '{name}', which it does not have." for name in dict.fromkeys(map(str, lacking))
    ]


def _of(parent: Any, key: str, kind: type) -> Any:
    return parent[key] if isinstance(parent.get(key), kind) else kind()


def _names_in(choice: Any, races: list[str]) -> Iterator[str]:
    """A choice is a name, or by race a name or a list of weighted ones.

    A fork that plays one race often keeps the choices of the others, which do no harm.
    """
    for option in map(choice.get, races) if isinstance(choice, dict) else [choice]:
        for one in option if isinstance(option, list) else [option]:
            name = one.get("Strategy") if isinstance(one, dict) else one
            if isinstance(name, str):
                yield name
