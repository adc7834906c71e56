"""Builds and books as files."""

import io
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple, cast

from comsat import queries
from comsat.analytics import Step, playable_build
from comsat.analytics.books.exporting import Target
from comsat.analytics.step import steps_of
from comsat.broodwar import ComsatError, Race, parse_time
from comsat.dashboards.visit import Download, Visit
from comsat.parsers import kasobot_json, steamhammer_json, ualbertabot_json
from comsat.queries.books.folder import plain_words
from comsat.warehouse.storage.database import PathLike

FORMATS = {"kasobot": "KasoBot JSON", "steamhammer": "Steamhammer", "ualbertabot": "UAlbertaBot"}


class OneBuild(NamedTuple):
    game_id: str
    slot: int
    player: str
    name: str
    steps: list[Step]


def load_build(db: PathLike, game_id: str, slot: int, until_frame: int | None) -> OneBuild:
    steps = queries.build_order(db, game_id, until_frame=until_frame).filter(slot=slot)
    if steps.is_empty():
        raise queries.QueryError(f"Slot {slot} of this game has no build order.")
    player = queries.game_players(db, game_id).filter(slot=slot).row(0, named=True)
    name = " into ".join(filter(None, (player["opening"], player["follow_up"]))) or "A build"
    return OneBuild(game_id, slot, player["name"], name, steps_of(steps))


def build_file(one: OneBuild, format_name: str) -> tuple[str, tuple[str, ...]]:
    """The text, and how it departs from the game."""
    name, target = "_".join(plain_words(one.name)), _target(format_name)
    build, changes = playable_build(name, one.steps[0].item.race, one.steps, target)
    if target == "kasobot":
        return kasobot_json(build), changes
    return (steamhammer_json if target == "steamhammer" else ualbertabot_json)([build]), changes


def file_name(player: str, build: str, format_name: str) -> str:
    return "-".join([*plain_words(f"{player} {build}"), format_name]) + ".json"


def download(visit: Visit) -> Download:
    until = visit.get("until")
    until_frame = parse_time(until) if until else None
    one = load_build(visit.db, visit.need("game"), visit.number("slot"), until_frame)
    text, _ = build_file(one, visit.need("format"))
    return Download("application/json", text.encode())


def book(visit: Visit) -> Download:
    target = _target(visit.get("format") or "kasobot")
    typed = (visit.get("race") or "").title()
    race = next((race for race in Race if typed in (race, race[0])), None)
    if typed and not race:
        raise ComsatError("A race is Protoss, Terran or Zerg.")
    entries = queries.book(
        visit.db, race=race, player=visit.get("player"), target=target, **visit.filters
    )
    if not entries:
        raise queries.QueryError("No one-on-one game with a named opening fits.")
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(packed, "w") as archive:
        queries.write_book(entries, folder, target)
        for path in sorted(Path(folder).rglob("*.json")):
            archive.write(path, path.relative_to(folder), zipfile.ZIP_DEFLATED)
    return Download("application/zip", packed.getvalue())


def _target(name: str) -> Target:
    if name not in FORMATS:
        raise queries.QueryError(f"The formats are {', '.join(FORMATS)}.")
    return cast("Target", name)
