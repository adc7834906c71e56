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
        groups = *_GROUPS_OF_CHOICES, "EnemySpecificStrategy"
        groups = groups[:-1] if strategy.get("UseEnemySpecificStrategy") is False else groups
        choices = [choice for key, choice in strategy.items() if _CHOICE.fullmatch(key)]
        choices += [choice for key in groups for choice in _of(strategy, key, dict).values()]
        known = _of(strategy, "Strategies", dict) | _of(strategy, "StrategyCombos", dict)
        lacking = [name for choice in choices for name in _names_in(choice) if name not in known]
    return [
        f"It chooses '{name}', which it does not have." for name in dict.fromkeys(map(str, lacking))
    ]


def _of(parent: Any, key: str, kind: type) -> Any:
    return parent[key] if isinstance(parent.get(key), kind) else kind()


def _names_in(choice: Any) -> Iterator[str]:
    """A choice is a name, or by race a name or a list of weighted ones."""
    for option in choice.values() if isinstance(choice, dict) else [choice]:
        for one in option if isinstance(option, list) else [option]:
            name = one.get("Strategy") if isinstance(one, dict) else one
            if isinstance(name, str):
                yield name
