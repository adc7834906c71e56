"""The pages as files that work from a disk or any web host."""

import json
import os
import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Unpack

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.dashboards.layout import STATIC_FILES
from comsat.dashboards.site.crawling import Site, site_files
from comsat.dashboards.two_games import Overviews, overviews
from comsat.dashboards.visit import read_filters
from comsat.queries import Filters
from comsat.queries.meetings import rare_meetings
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import PathLike

_LISTING = "comsat-site.json"
_OUR_NAME = re.compile(r"[a-z0-9][a-z0-9.-]*")


def export_site(
    db: PathLike,
    folder: PathLike,
    *,
    on_progress: Callable[[int, int], None] | None = None,
    game: Game | None = None,
    **filters: Unpack[Filters],
) -> int:
    """Write the site, beginning at `index.html`, and return the number of files.

    An earlier export in the folder is replaced. Other files are kept, and never overwritten.
    With a `game`, the site leaves out the other one.
    """
    root = Path(folder)
    given = {name: str(value) for name, value in filters.items() if value}
    if matchup := read_filters(given).get("matchup"):
        given["matchup"] = matchup  # in capitals, as the lists have it
    known, written = overviews(db), set[str]()
    if game or given:  # a site of some games is of one kind of game
        known = Overviews(**{game or "broodwar": getattr(known, game or "broodwar")})
    if queries.games(db, limit=1, game=game, **filters).is_empty() and given:
        raise ComsatError("No game fits, so nothing was written.")
    try:
        root.mkdir(parents=True, exist_ok=True)
        earlier = _listed(root)

        def write(name: str, content: bytes) -> None:
            if name not in earlier and (root / name).exists():
                raise ComsatError(f"{root / name} is not Comsat's. Give --export another folder.")
            written.add(name)
            (root / name).write_bytes(content)

        site = Site(os.fspath(db), given, rare_meetings(db, filters), known)
        try:
            with closing(site_files(site, on_progress)) as files:
                for name, content in files:
                    write(name, content)
            for name, (file, _) in STATIC_FILES.items():
                write(name, file.read_bytes())
            for name in earlier - written:
                (root / name).unlink(missing_ok=True)
            earlier = set()
        finally:
            if written:
                (root / _LISTING).write_text(json.dumps(sorted(earlier | written)), "utf-8")
    except OSError as error:
        raise ComsatError(f"Cannot write {error.filename or root}: {error.strerror}.") from error
    return len(written)


def _listed(root: Path) -> set[str]:
    try:
        return set(filter(_OUR_NAME.fullmatch, json.loads((root / _LISTING).read_bytes())))
    except (FileNotFoundError, ValueError, TypeError):
        return set()
