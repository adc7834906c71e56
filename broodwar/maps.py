"""One name for a map, whether it comes from a file name or from inside a replay."""

import re

_MARKS = re.compile(
    r"""(?ix)
    ^.*[/\\] | \.sc[xm]$            # a path and its ending
    | \(\d\) | \[[^]]*\] | \|[^|]*\|  # the number of players, and a league's tag
    | ^\s*(?:iccup|wcg|wgt\d*|pgt|kbk\d*)(?![a-z])[\s_-]*
    """
)
_NUMBER = r"[\s.-]*(?:(?<![a-z])v)?(?>\d(?:[\d.]*\d)?)\.*[a-z]?\b"
_VERSION = re.compile(rf"(?i)(?:{_NUMBER}|\s+(?:obs?|se|remastered|iccup|n))+\s*$")
# An edition may be written on to the name, and a league's tag may follow the version.
_EDITION = re.compile(
    r"(?<=[a-z])(?:SE|BW|OBS?)$"
    r"|(?i:[\s-]+(?:kespa|bw|asl|ksl|wcg|cpl)|\((?:n|obs?)\))$"
)
_ARTICLE = re.compile(r"^\s*(?:(?i:the)\s|The(?=[A-Z][a-z]))")  # some bots drop the spaces
_TRANSLATED = re.compile(r"[^(]*[가-힣][^(]*\(([A-Za-z][A-Za-z' ]{3,})\)")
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
    "heatbreakridge": "Heartbreak Ridge",
    "네오문글레이브": "Neo Moon Glaive",
    "네오실피드": "Neo Sylphid",
    "매치포인트": "Match Point",
    "버미어": "Vermeer",
    "안드로메다": "Andromeda",
    "이클립스": "Eclipse",
}


def plain_map_name(name: str) -> str:
    """`(4)Fighting_Spirit1.3.scx` and `| iCCup | Fighting Spirit 1.3` are `Fighting Spirit`."""
    words = _without_version(name)
    while (shorter := _EDITION.sub("", words).strip()) and shorter != words:
        words = _without_version(shorter)
    if translated := _TRANSLATED.fullmatch(words):
        words = _without_version(translated[1])
    return _SAME.get(_squeeze(words), words)


def map_key(name: str) -> str:
    """Equal for all spellings of one map."""
    return _squeeze(plain_map_name(name)) or name


def _without_version(name: str) -> str:
    is_path = bool(re.search(r"(?i)\.sc[xm]$", name))
    bare = _MARKS.sub("", name if is_path else name.replace("/", " ")).replace("_", " ")
    bare = _ARTICLE.sub("", _VERSION.sub("", bare[:200]))
    return " ".join(bare.split()) or name.strip()


def _squeeze(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
