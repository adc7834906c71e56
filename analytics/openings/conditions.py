"""The little language of the rules: `pool before 2nd hatch`, `no gas before 4:00`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from comsat.analytics.economy.rules import DEPOTS
from comsat.analytics.step import Step
from comsat.broodwar import ITEMS, ComsatError, Race, format_time, item_named, parse_time
from comsat.broodwar.serialising import ordinal

_THING = re.compile(r"(?:(\d{1,3})(?:st|nd|rd|th) |\+(\d) )?(proxy )?(.+)")
_OTHER_GRAMMAR = re.compile(r" (after|and|at|before|then) |,")
_CONDITION = re.compile(r"(no )?(.+?)(?: before (.+)| at (\d+)(?:-(\d+))? supply)?")


class History:
    """A player's steps by what they made. What was cancelled does not count."""

    def __init__(self, race: Race, steps: Iterable[Step]) -> None:
        self.steps: dict[str, list[Step]] = defaultdict(list)
        # Players count the one that they start with: the first to be built is the second Hatchery.
        self.steps[ITEMS[DEPOTS[race]].name].append(Step(ITEMS[DEPOTS[race]], 0, 4))
        for step in steps:
            if step.cancel_frame is not None:
                continue
            name = step.item.name
            if step.place == "proxy":
                self.steps[f"proxy {name}"].append(step)
                self.steps["proxy gas"] += [step] * ("refinery" in step.item.traits)
            elif step.place in ("natural", "expansion") and "depot" in step.item.traits:
                self.steps["expansion"].append(step)
            elif "refinery" in step.item.traits:
                self.steps["gas"].append(step)
            self.steps[name].append(step)


class Thing(NamedTuple):
    """The nth step of a kind."""

    key: str
    number: int
    words: str

    def find(self, history: History) -> Step | None:
        steps = history.steps.get(self.key, ())
        return steps[self.number - 1] if len(steps) >= self.number else None


@dataclass(frozen=True, slots=True)
class Moment:
    """The earliest of some things and times."""

    things: tuple[Thing, ...]
    time_frame: float

    def first(self, history: History) -> tuple[float, Step | None, str]:
        """The frame, and the step and its name unless a time came first."""
        best: tuple[float, Step | None, str] = self.time_frame, None, ""
        for thing in self.things:
            if (step := thing.find(history)) and step.frame < best[0]:
                best = step.frame, step, thing.words
        return best

    def describe(self, history: History) -> str:
        frame, step, words = self.first(history)
        if step:
            return f"{words} ({format_time(step.frame)})"
        return format_time(int(frame)) if frame < inf else f"any {self.words}"

    def check(self, race: Race) -> None:
        for key, number, words in self.things:
            name = key.removeprefix("proxy ")
            if name not in ("gas", "expansion") and item_named(name).race is not race:
                raise ComsatError(f"{words} is not {race}.")
            if key == ITEMS[DEPOTS[race]].name and number == 1:
                raise ComsatError(
                    f"The first {words} is there from the start. Write '2nd {words}'."
                )

    @property
    def words(self) -> str:
        return " or ".join(thing.words for thing in self.things)


@dataclass(frozen=True, slots=True)
class Condition:
    negated: bool
    subject: Moment
    before: Moment | None
    supplies: range | None

    def holds(self, history: History) -> bool:
        frame, step, _ = self.subject.first(history)
        happened = step is not None
        if step and self.before:
            happened = frame < self.before.first(history)[0]
        if step and self.supplies:
            happened = step.supply in self.supplies
        return happened != self.negated

    def describe(self, history: History) -> str:
        """The facts that made it hold."""
        _, step, words = self.subject.first(history)
        subject = f"no {self.subject.words}" if self.negated else self.subject.describe(history)
        if self.before:
            return f"{subject} before {self.before.describe(history)}"
        if self.supplies and step:
            return f"{words} at {step.supply} supply"
        return subject


def parse_condition(text: str) -> Condition:
    match = _CONDITION.fullmatch(" ".join(text.lower().split()))
    if not match:
        raise ComsatError("A condition is empty.")
    negated, subject, before, low, high = match.groups()
    condition = Condition(
        bool(negated),
        parse_moment(subject),
        parse_moment(before) if before else None,
        range(int(low), int(high or low) + 1) if low else None,
    )
    if condition.subject.time_frame < inf:
        raise ComsatError("A time can stand only after 'before'.")
    if low and not condition.supplies:
        raise ComsatError("Write the lower supply first.")
    return condition


def parse_moment(text: str) -> Moment:
    parts = [part.strip() for part in text.lower().split(" or ")]
    times = [parse_time(part) for part in parts if ":" in part]
    return Moment(tuple(_thing(part) for part in parts if ":" not in part), min(times, default=inf))


def _thing(text: str) -> Thing:
    if not (match := _THING.fullmatch(text)) or (number := int(match[1] or match[2] or 1)) < 1:
        raise ComsatError(f"'{text}' names nothing.")
    key = words = match[4]
    if _OTHER_GRAMMAR.search(key):
        raise ComsatError(
            f"'{text}' is not understood. Write 'A before B', 'A at 9 supply' or 'no A', "
            "and give each condition its own quotes."
        )
    if key not in ("gas", "expansion"):
        item = item_named(key)
        key, words = item.name, item.label.removeprefix("+1 ")
    proxy = match[3] or ""
    return Thing(proxy + key, number, f"{ordinal(number)} " * (number > 1) + proxy + words)
