"""Which bot a file of openings is for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from comsat.broodwar import ComsatError
from comsat.parsers.builds.bots import Bot, bot_named
from comsat.parsers.builds.build import Build
from comsat.parsers.builds.spelling import misread_lines

_NAME = re.compile(r"steamhammer(?:[ _-]?\d+(?:\.\d+)*)?|locutus|ualbertabot", re.IGNORECASE)


def bot_of_file(file_name: str, content: Any, builds: Sequence[Build]) -> Bot | None:
    """By the name in it, its own name, or its words. None for builds that are in no book."""
    if "items" in content:
        return None
    names = _names(file_name, content)
    if bot := named_bot(file_name, content):
        return bot
    if not (names or {"Strategy", "Strategies"} & content.keys()):
        return None
    lines = [line for build in builds for line in build.lines]
    is_plain = not (misread_lines(bot_named("ualbertabot"), lines) or any(b.group for b in builds))
    if is_plain and not names:
        return bot_named("ualbertabot")
    likely = ["steamhammer", *["locutus"] * (not names)]
    if any("creep" in line.lower() for line in lines):
        likely = ["steamhammer-3", "steamhammer-2"]
    return min(map(bot_named, likely), key=lambda bot: len(misread_lines(bot, lines)))


def named_bot(file_name: str, content: Any) -> Bot | None:
    """The one that a configuration says it is for. Steamhammer must say which version."""
    if "openers" in content:
        return bot_named("kasobot")
    for name in _names(file_name, content):
        with suppress(ComsatError):
            if name.lower() != "steamhammer":
                return bot_named(name)
    return None


def _names(file_name: str, content: Any) -> list[str]:
    """One with a version comes first."""
    about = content.get("Bot Info")
    titles = str(about.get("BotName")) if isinstance(about, dict) else "", file_name
    matches = (match[0] for title in titles if (match := _NAME.search(title)))
    return sorted(matches, key=len, reverse=True)
