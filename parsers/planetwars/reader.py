"""A game in any of its three forms: bare, in a viewer's page, or in the contest site's wrapper."""

import html
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from comsat.broodwar.reprs import short_repr
from comsat.parsers.planetwars.playback import PlanetWarsError, Playback, parse_playback
from comsat.parsers.text_files import read_text

_PLANET = r"-?\d+(?:\.\d+(?:[eE]-?\d+)?)?,-?\d+(?:\.\d+(?:[eE]-?\d+)?)?,\d+,\d+,\d+"
# At the start of a line, as a value, or as a script's string.
_START = re.compile(rf"""(?:^|[='">])[ \t]{{0,80}}(?=(?:{_PLANET}:){{1,200}}{_PLANET}[:|])""", re.M)
_PLAYBACK = re.compile(r"""(?:(?!\n\s*\w+ ?=)[^'"<\\])*+""")
_FIELD = re.compile(r"""(?:^|['"])[ \t]*+(\w++) ?=(?=(.*))""", re.M)
_SCRIPT_STRING = re.compile(r"""(?<!\\)(['"])(\w+=(?:\\.|(?!\1)[^\\\n])*+)\1""")
_BREAKING_TAG = re.compile(r"</?(?:br|p|pre|div|body)\b[^<>|]*>", re.I)
# A browser shows the site's lines as one.
_BEFORE_KEY = re.compile(
    r" (?=(?:(?:game|map)_id|(?:player|user)_(?:one|two)(?:_id)?|winner|loser|draw|timestamp"
    r"|worker|playback_string|using_compression|error_message)=)"
)
# With 2>&1, these stand between the turns.
_ENGINE_MESSAGE = re.compile(r"(?:Turn \d+|Player \d Wins!|Draw!|WARNING: player .*)$\n?", re.M)


@short_repr
@dataclass(frozen=True, slots=True)
class PlanetWarsGame:
    """`names` are by owner. All but the playback is known only from the site's wrapper.

    `official_winner` is an owner, or 0 for a draw.
    """

    playback: Playback
    names: dict[int, str]
    has_names: bool = False
    site_id: str | None = None
    map: str | None = None
    played_at: datetime | None = None
    official_winner: int | None = None
    error: str | None = None


def holds_planetwars(head: str) -> bool:
    return bool(_START.search(_ENGINE_MESSAGE.sub("", head)))


def read_planetwars(path: str | os.PathLike[str], names: Sequence[str] = ()) -> PlanetWarsGame:
    """`names` are for the players in order, if the file has none."""
    text = read_text(path)
    try:
        return parse_planetwars(text, names)
    except PlanetWarsError as error:
        raise PlanetWarsError(f"{path}: {error}") from None


def parse_planetwars(text: str, names: Sequence[str] = ()) -> PlanetWarsGame:
    text = _as_lines(text)
    if not (start := _START.search(text)):
        raise PlanetWarsError("It holds no playback string of Planet Wars.")
    found = _PLAYBACK.match(text, start.end())
    assert found
    first, *later = found[0].split("\n")
    if any(map(holds_planetwars, later)) or _START.search(text, found.end()):
        if any(len(set(re.findall(own, text))) > 1 for own in (r"\|[\d.,:]+", r"game_id=\d+")):
            raise PlanetWarsError("It holds several games. Put each in a file of its own.")
        later = []
    # An editor may have broken the line, and an engine's messages may follow it.
    playback = parse_playback(first + "".join(filter(re.compile(r"[\d\s.,:|-]*").fullmatch, later)))
    rest = text[: start.start()] + "\n" + text[found.end() :]
    fields = {key: value.strip() for key, value in _FIELD.findall(rest)}
    return _named(playback, fields if "playback_string" in rest else {}, names)


def _as_lines(text: str) -> str:
    """Without what a page, a program or the engine has put around the game."""
    is_page = text.lstrip().startswith("<")
    if wrappers := [s for _, s in _SCRIPT_STRING.findall(text) if "playback_string=" in s]:
        text = "\n".join(wrappers)
    if is_page:
        text = html.unescape(_BREAKING_TAG.sub("\n", text))
    text = re.sub(r"(?:\\r)?\\n", "\n", text)  # as a page or a program holds line breaks
    return _ENGINE_MESSAGE.sub("", _BEFORE_KEY.sub("\n", text))


def _named(playback: Playback, fields: dict[str, str], given: Sequence[str]) -> PlanetWarsGame:
    own = [fields.get(key, "") for key in ("player_one", "player_two")]
    names = own if any(own) else given
    return PlanetWarsGame(
        playback,
        {
            owner: "".join(names[seat : seat + 1]) or f"Player {owner}"
            for seat, owner in enumerate(playback.players)
        },
        bool(names),
        fields.get("game_id") or None,
        f"Map {fields['map_id']}" if fields.get("map_id") else None,
        _moment(fields.get("timestamp", "")),
        _official_winner(fields),
        fields.get("error_message") or None,
    )


def _moment(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(text[:19], "%Y-%m-%d %H:%M:%S")
    return None


def _official_winner(fields: dict[str, str]) -> int | None:
    """The site names the winner by the id of its submission."""
    if fields.get("draw") == "1":
        return 0
    ids = [fields.get("player_one_id"), fields.get("player_two_id")]
    winner = fields.get("winner")
    return ids.index(winner) + 1 if winner and ids.count(winner) == 1 else None
