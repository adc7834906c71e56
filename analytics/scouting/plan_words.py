"""The plan, in Steamhammer's words, that another bot means by its own."""

import re

from comsat.analytics.scouting.plans import PLANS, UNKNOWN

# What BananaBrain, Stardust, McRave, PurpleWave and Locutus write, in lower case and without
# punctuation. Some list several things, of which the first plan here that fits decides.
_WORDS = {
    "Proxy": r"proxy\w*|horror99|mannerpylon|bunkerrush",
    "Contain": r"cannonrush|\w*contain",
    "Worker rush": r"workerrush",
    "Fast rush": r"(45|[4-8])pool|[5-7]rax|bbs|(2gate)?99|2gatefast|(zergling|zealot|marine)rush",
    "Heavy rush": r"2rax(1113)?|2gate|twogate|(zergling|zealot)allin|zerglingonly|hydrabust",
    "Wraith": r"2portwraith",
    "Factory": r"[1-3]fact?(vultures|fe)?|twofactory|raxfact|siegeexpand|fd|vulturerush",
    "Safe expand": r"ffe|forgefe",
    "Naked expand": (
        r"fastexpan(d|sion)|[12]raxfe|raxcc|14cc|nexusfirst|gatewayfe"
        r"|(9|10|12)hatch(\d\w*|hatch)?|hatchfirst|hatchpool|hatcherybeforepool|\w*poolhatch"
    ),
    "Turtle": r"(cannon)?turtle",
}


def plan_meant(words: str) -> str:
    """`Z_12hatch` is a Naked expand, and `DTRush` is Unknown: none of the named plans."""
    if words in PLANS:
        return words
    whole = _squeeze(words)
    parts = {whole, *map(_squeeze, words.split())}
    fitting = (plan for plan, known in _WORDS.items() if any(re.fullmatch(known, p) for p in parts))
    return next(fitting, UNKNOWN)


def _squeeze(word: str) -> str:
    return re.sub(r"^[ptz]_|[\W_]", "", word.lower())
