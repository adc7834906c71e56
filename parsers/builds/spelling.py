"""Each bot's words for an item, and the lines that it would misread."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from comsat.broodwar import ComsatError, Item, Kind, item_named
from comsat.broodwar.errors import did_you_mean
from comsat.parsers.builds.bots import Bot
from comsat.parsers.builds.build import Build, BuildItem

TRICK = "go extractor trick "
AMMUNITION = ("scarab", "interceptor")

# Steamhammer's own patterns allow no digit after a count, or before a place.
_COUNTED = re.compile(r"[0-9]+\s+x\s+([a-zA-Z_ ]+(\s+@\s+[a-zA-Z_ ]+)?)")
_PLACED = re.compile(r"([a-z ]+[a-z])\s+@\s+([a-z][a-z ]+)")
_PREFIX = re.compile(r"^(terran|protoss|zerg) ")


def lines_of(bot: Bot, build: Build) -> list[str]:
    if bot.format == "ualbertabot":
        return [entry.item.name for entry in build.items]
    if bot.format == "openers":
        names = groupby(_opener_name(bot, entry.item) for entry in build.items)
        return [name + f" ${n}" * (n > 1) for name, some in names for n in [len(list(some))]]
    return list(_counted(map(_line, build.entries)))


def _counted(lines: Iterable[str]) -> Iterator[str]:
    for line, repeats in groupby(lines):
        count = len(list(repeats))
        if count > 1 and re.fullmatch(r"(?!go )[a-z ]+", line):
            yield f"{count} x {line}"
        else:
            yield from [line] * count


def _line(entry: BuildItem | str) -> str:
    if isinstance(entry, str):
        return entry
    place = f" @ {entry.place}" if entry.place else ""
    return TRICK * (entry.via == "trick") + _words(entry.item) + place


def _words(item: Item) -> str:
    """As all versions know it, which for an upgrade is with its race."""
    name = item.name if item.kind is Kind.UPGRADE else item.name.removeprefix(f"{item.race}_")
    return name.replace("_", " ").lower()


def _opener_name(bot: Bot, item: Item) -> str:
    nicknames = (word for word, name in bot.nicknames.items() if name == item.name)
    return next(nicknames, item.name.removeprefix(f"{item.race}_").lower())


def without_race(name: str) -> str:
    return _PREFIX.sub("", name)


def misread_lines(bot: Bot, lines: Iterable[str]) -> list[str]:
    """A sentence for each line that the bot would refuse, or take for something else."""
    fault_of = {"steamhammer": _book_fault, "ualbertabot": _name_fault, "openers": _opener_fault}
    sentences = []
    for line in dict.fromkeys(lines):
        try:
            fault = fault_of[bot.format](bot, line)
        except ComsatError:
            fault = "names nothing that the bot knows."
        sentences += [f'"{line}" {fault}'] if fault else []
    return sentences


def _book_fault(bot: Bot, line: str) -> str | None:
    counted = _COUNTED.fullmatch(line)
    if not counted and re.match(r"\s*\d", line):
        if re.match(r"\d+\s+x\s", line):
            return "has a count, after which there can be no digit and only one place."
        return "needs blanks around x and @."
    text = (counted[1] if counted else line).replace("_", " ").lower()
    parts = text.split(" then ")
    if len(parts) > 1 and not bot.chains:
        return "has a 'then', which only Locutus knows."
    if any(part.startswith("go ") for part in parts[:-1]):
        return "loses what follows its command."
    return next(filter(None, (_part_fault(bot, part) for part in parts)), None)


def _part_fault(bot: Bot, text: str) -> str | None:
    name, place = placed.groups() if (placed := _PLACED.fullmatch(text)) else (text, None)
    if "@" in name:
        return "needs blanks around x and @."
    if place and place not in bot.places:
        return f"names no place that the bot knows.{did_you_mean(place, bot.places)}"
    if name.startswith("go "):
        if place and not bot.places_commands:
            return "gives a command a place."
        return _command_fault(bot, name.removeprefix("go "))
    if without_race(name) in AMMUNITION:
        return None
    item = item_named(name)
    is_bare = without_race(name) == without_race(_words(item))
    if name != _words(item) and not (is_bare and _may_differ_in_race(bot, item, name)):
        return f'must be spelt "{_words(item)}".'
    if "depot" in item.traits and place in ("main", "macro") and place not in bot.home_places:
        return f'makes an expansion. Write "@ {bot.home_places[0]}".'
    return None


def _may_differ_in_race(bot: Bot, item: Item, name: str) -> bool:
    if not bot.needs_upgrade_prefix:
        return True
    return item.kind in (Kind.UNIT, Kind.BUILDING) and name.startswith(item.race.lower())


def _command_fault(bot: Bot, command: str) -> str | None:
    general = re.sub(r" \d+$", " N", command)
    if general.startswith("lift ") and _is_plain_unit(general.removeprefix("lift ")):
        general = "lift UNIT"
    if general not in bot.commands:
        return f"is no command that the bot knows.{did_you_mean(general, bot.commands)}"
    if general == "steal gas" and not bot.steals_gas:
        return "only sends a scout."
    return None


def _is_plain_unit(name: str) -> bool:
    try:
        return _words(item_named(name)) == name
    except ComsatError:
        return False


def _name_fault(bot: Bot, line: str) -> str | None:
    if re.search(r"^\s*(\d|go )|@", line):
        return "has a count, a place or a command, and the bot knows none."
    if without_race(line.replace("_", " ").lower()) in AMMUNITION:
        return None
    item = item_named(line)
    is_unit = item.kind in (Kind.UNIT, Kind.BUILDING)
    spellings = item.name, item.name.removeprefix(f"{item.race}_" * is_unit)
    return None if line.replace(" ", "_") in spellings else f'must be spelt "{item.name}".'


def _opener_fault(bot: Bot, line: str) -> str | None:
    if not (match := re.fullmatch(r"([^$@\d]+?)( \$[1-9]\d*)?", line)) or line.startswith("go "):
        return 'is neither a name nor one with a count, such as "scv $4".'
    item = item_named(match[1])
    if item.kind in (Kind.TECH, Kind.UPGRADE):
        return "is research, which belongs in a strategy's tech."
    spellings = _opener_name(bot, item), item.name.removeprefix(f"{item.race}_").lower()
    return None if match[1] in spellings else f'must be spelt "{spellings[0]}".'
