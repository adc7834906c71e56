"""Reading rules, and applying them to a build."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from comsat.analytics.openings.conditions import (
    Condition,
    History,
    Moment,
    parse_condition,
    parse_moment,
)
from comsat.analytics.step import Step
from comsat.broodwar import ITEMS, ComsatError, Item, Kind, Race, parse_time
from comsat.broodwar.errors import did_you_mean
from comsat.broodwar.tech_tree import is_given

LAST_FRAME = parse_time("12:00")  # rules see no further

_SECTIONS = ("opening", "follow_up")
_KEYS = ("name", "race", "when", "makes")
_SUPPLY_IN_NAME = re.compile(r"\{([^{}]*)\}")


class RulesError(ComsatError):
    """A file of opening rules cannot be understood."""


class Label(NamedTuple):
    name: str
    why: str


@dataclass(frozen=True, slots=True)
class _Rule:
    name: str
    race: Race
    conditions: tuple[Condition, ...]
    supplies: dict[str, Moment]  # for the braces in the name
    makes: tuple[Condition, ...]  # what a book's build needs besides, to go by the name

    def gives(self, name: str) -> bool:
        pattern = r"\d+".join(map(re.escape, _SUPPLY_IN_NAME.split(self.name)[::2]))
        return bool(re.fullmatch(pattern, name))

    def shown_frame(self, history: History) -> int | None:
        things = (
            c.subject.first(history)[1] for c in (*self.conditions, *self.makes) if not c.negated
        )
        frames = [step.frame if step else None for step in things]
        is_shown = None not in frames and all(made.holds(history) for made in self.makes)
        return max(filter(None, frames), default=0) if is_shown else None

    def apply(self, history: History) -> Label | None:
        for condition in self.conditions:
            if not condition.holds(history):
                return None
        facts = [condition.describe(history) for condition in self.conditions]
        name = self.name
        for braces, moment in self.supplies.items():
            _, step, words = moment.first(history)
            if step is None:
                return None
            name = name.replace(braces, str(step.supply))
            facts.append(f"{words} at {step.supply} supply")
        return Label(name, "; ".join(dict.fromkeys(facts)))


class OpeningRules:
    """The built-in rules, after any of your own. The first rule that fits gives the label.

    `text` is TOML, as docs/openings.md describes it.
    """

    def __init__(self, text: str = "") -> None:
        self.text = text
        own, built_in = _parse(text), _parse(_built_in_text())
        self._rules = {section: own[section] + built_in[section] for section in _SECTIONS}

    def name(self, race: Race, steps: Iterable[Step]) -> tuple[Label | None, Label | None]:
        """A build's opening and its follow-up. An empty build has neither."""
        if not (early := [step for step in steps if step.frame <= LAST_FRAME]):
            return None, None
        history = History(race, early)
        opening, follow_up = (
            next(
                filter(None, (r.apply(history) for r in self._rules[part] if r.race == race)), None
            )
            for part in _SECTIONS
        )
        return opening, follow_up

    def shown_frame(self, race: Race, name: str, steps: Iterable[Step]) -> int | None:
        """By when a build has all that an opening's or a follow-up's name says, if it ever does.

        A name that no rule gives says nothing.
        """
        history, rules = History(race, steps), self._giving(race, name)
        frames = (rule.shown_frame(history) for rule in rules)
        return min((frame for frame in frames if frame is not None), default=None if rules else 0)

    def made_for(self, race: Race, name: str) -> set[Item]:
        """The units and research that an opening or a follow-up is named for."""
        conditions = (c for rule in self._giving(race, name) for c in rule.conditions + rule.makes)
        keys = {thing.key for c in conditions if not c.negated for thing in c.subject.things}
        items = (item for item in ITEMS if item.name in keys and item.level == 1)
        return {item for item in items if item.kind is not Kind.BUILDING and not is_given(item)}

    def _giving(self, race: Race, name: str) -> list[_Rule]:
        return [
            r for part in self._rules.values() for r in part if r.race == race and r.gives(name)
        ]


@cache
def _built_in_text() -> str:
    return files("comsat.analytics.openings").joinpath("openings.toml").read_text(encoding="utf-8")


@cache
def _parse(text: str) -> dict[str, list[_Rule]]:
    try:
        sections = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise RulesError(f"The opening rules are not valid TOML: {error}.") from None
    for name, entries in sections.items():
        if name not in _SECTIONS or not isinstance(entries, list):
            raise RulesError(f"Begin each rule with [[opening]] or [[follow_up]], not '{name}'.")
    return {name: [_rule(entry) for entry in sections.get(name, [])] for name in _SECTIONS}


def _rule(entry: Any) -> _Rule:
    name = entry.get("name") if isinstance(entry, dict) else None
    if not isinstance(name, str) or not name.strip():
        raise RulesError("A rule has no name.")
    try:
        for key in entry.keys() - _KEYS:
            raise ComsatError(f"'{key}' is none of {', '.join(_KEYS)}.{did_you_mean(key, _KEYS)}")
        race, when = str(entry.get("race")).strip().title(), entry.get("when")
        if race not in list(Race):
            raise ComsatError("Its race must be Zerg, Terran or Protoss.")
        when = [when] if isinstance(when, str) else when
        if not when or not isinstance(when, list):
            raise ComsatError('It needs conditions, such as when = ["pool before 2:00"].')
        conditions = tuple(parse_condition(str(text)) for text in when)
        made = entry.get("makes", [])
        makes = tuple(
            parse_condition(str(it)) for it in (made if isinstance(made, list) else [made])
        )
        supplies = {match[0]: parse_moment(match[1]) for match in _SUPPLY_IN_NAME.finditer(name)}
        moments = [m for c in conditions + makes for m in (c.subject, c.before) if m] + list(
            supplies.values()
        )
        for moment in moments:
            moment.check(Race(race))
        if any(not moment.things for moment in supplies.values()):
            raise ComsatError("Braces in a name need something that is built, such as {pool}.")
    except ComsatError as error:
        raise RulesError(f"In the rule '{name}': {error}") from None
    return _Rule(name, Race(race), conditions, supplies, makes)
