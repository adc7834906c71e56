"""One name for a map, whether it comes from a file name or from inside a replay."""

import re

_MARKS = re.compile(
    r"""(?ix)
    ^.*[/\\] | \.sc[xm]$            # a path and its ending
    | \(\d\) | \[[^]]*\] | \|[^|]*\|  # the number of players, and a league's tag
    | ^\s*(?:iccup|wcg|wgt\d*|pgt|kbk\d*)(?![a-z])[\s_-]*
    """
)
_VERSION = re.compile(
    r"(?i)(?:[\s_.-]*(?:(?<![a-z])v)?\d[\d._]*[a-z]?\b|[\s_]+(?:obs?|se|remastered|iccup|n))+[\s_]*$"
)
# Korean titles, and spellings that differ between a map's file and its title.
_SAME = {
    "투혼": "Fighting Spirit",
    "파이썬": "Python",
    "서킷브레이커": "Circuit Breaker",
    "폴리포이드": "Polypoid",
    "단장의능선": "Heartbreak Ridge",
    "신단장의능선": "Heartbreak Ridge",
    "데스티네이션": "Destination",
    "벤젠": "Benzene",
    "circuitbreakers": "Circuit Breaker",
    "neoheartbreakerridge": "Heartbreak Ridge",
    "lunathefinal": "Luna",
}


def plain_map_name(name: str) -> str:
    """`(4)Fighting_Spirit1.3.scx` and `| iCCup | Fighting Spirit 1.3` are `Fighting Spirit`."""
    is_path = bool(re.search(r"(?i)\.sc[xm]$", name))
    bare = _MARKS.sub("", name if is_path else name.replace("/", " ")).replace("_", " ")
    words = (
        " ".join(re.sub(r"(?i)^\s*the\s", "", _VERSION.sub("", bare[:200])).split()) or name.strip()
    )
    return _SAME.get(_squeeze(words), words)


def map_key(name: str) -> str:
    """Equal for all spellings of one map."""
    return _squeeze(plain_map_name(name)) or name


def _squeeze(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
