"""Builds and books as files."""

import io
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from comsat import queries
from comsat.analytics import Step, Tactics, playable_build
from comsat.analytics.step import steps_of
from comsat.broodwar import ComsatError, Race, parse_time
from comsat.dashboards.visit import Download, Visit
from comsat.parsers import kasobot_json
from comsat.parsers.builds.bots import Bot, bot_named
from comsat.parsers.builds.configs import bot_config, config_json, named_for_bot
from comsat.queries.books.entries import plain_words
from comsat.queries.books.tactics import game_tactics
from comsat.queries.session import once_per_session
from comsat.warehouse.storage.database import PathLike

FORMATS = {"kasobot": "KasoBot JSON", "steamhammer": "Steamhammer", "ualbertabot": "UAlbertaBot"}
_OTHER_BOTS = {
    "steamhammer-3": "Steamhammer 3.0 to 3.3",
    "steamhammer-2": "Steamhammer 2",
    "locutus": "Locutus",
    "kasobot-openers": "KasoBot openers",
}


class OneBuild(NamedTuple):
    game_id: str
    slot: int
    player: str
    name: str
    steps: list[Step]
    tactics: Tactics | None


def load_build(db: PathLike, game_id: str, slot: int, until_frame: int | None) -> OneBuild:
    steps = queries.build_order(db, game_id, until_frame=until_frame).filter(slot=slot)
    if steps.is_empty():
        raise queries.QueryError(f"Slot {slot} of this game has no build order.")
    player = queries.game_players(db, game_id).filter(slot=slot).row(0, named=True)
    name = " into ".join(filter(None, (player["opening"], player["follow_up"]))) or "A build"
    return OneBuild(
        game_id, slot, player["name"], name, steps_of(steps), game_tactics(db, game_id).get(slot)
    )


def other_bots(race_initial: str) -> dict[str, str]:
    """The formats beyond the usual ones, of the bots that play this race."""
    return {
        key: words
        for key, words in _OTHER_BOTS.items()
        if (bot := _bot_of(key)) and any(race[0] == race_initial for race in bot.races)
    }


def build_file(one: OneBuild, format_name: str) -> tuple[str, tuple[str, ...]]:
    """The text, and how it departs from the game."""
    key = "build file", one.game_id, one.slot, len(one.steps), format_name
    return once_per_session(key, lambda: _build_file(one, format_name))


def _build_file(one: OneBuild, format_name: str) -> tuple[str, tuple[str, ...]]:
    name, race, bot = "_".join(plain_words(one.name)), one.steps[0].item.race, _bot_of(format_name)
    build, changes = playable_build(name, race, one.steps, bot=bot, tactics=one.tactics)
    if bot is None:
        return kasobot_json(build), changes
    return config_json(bot_config(bot, [*filter(None, named_for_bot(bot, [build]))])), changes


def file_name(player: str, build: str, format_name: str) -> str:
    return "-".join([*plain_words(f"{player} {build}"), format_name]) + ".json"


def download(visit: Visit) -> Download:
    until = visit.get("until")
    until_frame = parse_time(until) if until else None
    one = load_build(visit.db, visit.need("game"), visit.number("slot"), until_frame)
    text, _ = build_file(one, visit.need("format"))
    return Download("application/json", text.encode())


def book(visit: Visit) -> Download:
    bot = _bot_of(visit.get("format") or "kasobot")
    typed = (visit.get("race") or "").title()
    race = next((race for race in Race if typed in (race, race[0])), None)
    if typed and not race:
        raise ComsatError("A race is Protoss, Terran or Zerg.")
    entries = queries.book(
        visit.db, race=race, player=visit.get("player"), bot=bot, **visit.filters
    )
    if not entries:
        raise queries.QueryError("No one-on-one game with a named opening fits.")
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(packed, "w") as archive:
        queries.write_book(entries, folder, bot=bot)
        for path in sorted(Path(folder).rglob("*.json")):
            archive.write(path, path.relative_to(folder), zipfile.ZIP_DEFLATED)
    return Download("application/zip", packed.getvalue())


def _bot_of(format_name: str) -> Bot | None:
    if format_name not in FORMATS | _OTHER_BOTS:
        raise queries.QueryError(f"The formats are {', '.join(FORMATS | _OTHER_BOTS)}.")
    return None if format_name == "kasobot" else bot_named(format_name.removesuffix("-openers"))
