"""The pages as files that work from a disk or any web host."""

import hashlib
import json
import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Unpack
from urllib.parse import urlencode

from comsat import queries
from comsat.broodwar import ComsatError
from comsat.dashboards.game_subsets import is_duel
from comsat.dashboards.layout import STATIC_FILES, whole_page
from comsat.dashboards.links import Links, Parameters
from comsat.dashboards.packing import as_script
from comsat.dashboards.routes import answer_to, from_their_side
from comsat.dashboards.two_games import Overviews, overviews, visit_to
from comsat.dashboards.visit import Download, Visit, read_filters
from comsat.queries import Filters
from comsat.queries.books.entries import plain_words
from comsat.queries.meetings import single_meetings
from comsat.queries.session import read_session
from comsat.warehouse.formats import Game
from comsat.warehouse.storage.database import PathLike

_SESSION_SECONDS, _PAUSE_SECONDS = 3, 0.06
_LISTING = "comsat-site.json"
_ENDINGS = {"download": "json", "book": "zip", "trace": "js"}
_OUR_NAME = re.compile(r"[a-z0-9][a-z0-9.-]*")


class _FileLinks(Links):
    """Addresses as file names. Each new one joins the queue of files to write."""

    static = True

    def __init__(self, filters: Parameters, only_games: dict[tuple[str | None, str], str]) -> None:
        super().__init__(filters)
        self.site_filters, self.only_games = filters, only_games
        self.names: dict[tuple[object, ...], str] = {}
        self.queue: deque[tuple[str, str, dict[str, str]]] = deque()

    def address(self, route: str, parameters: dict[str, str]) -> str:
        if route == "static":
            return parameters["file"]
        if route == "opponent" and not self.game:
            # One game says little about habits, and most pairs meet but once.
            only_game = self.only_games.get((parameters.get("player"), parameters["opponent"]))
            route, parameters = ("game", {"game": only_game}) if only_game else (route, parameters)
        facets = {}
        if route == "games":  # one file lists a player's games, and its script narrows them
            scope = next((k for k in ("player", "opponent", "matchup") if k in parameters), "")
            kept = {scope, "game", *self.site_filters}
            if is_duel(parameters.get("matchup")) and scope != "matchup":
                kept.discard("matchup")  # the file has it both ways
            facets = {key: parameters.pop(key) for key in list(parameters) if key not in kept}
            if facets and scope in ("", "matchup"):  # without facets, each game is listed once
                parameters["sides"] = "1"
            if "only" in facets:  # the games are named, whichever way they were played
                facets.pop("matchup", None)
        parameters = {k: v for k, v in parameters.items() if self.site_filters.get(k) != v}
        key = route, *sorted(parameters.items())
        if key not in self.names:
            self.names[key] = _file_name(route, parameters)
            self.queue.append((self.names[key], route, parameters))
        return self.names[key] + (f"#{urlencode(facets)}" if facets else "")


def _file_name(route: str, parameters: dict[str, str]) -> str:
    if not parameters:
        return "index.html" if route == "home" else f"{route}.{_ENDINGS.get(route, 'html')}"
    # The hash tells apart names that differ only in case or in letters that are dropped.
    digest = hashlib.sha256(json.dumps(sorted(parameters.items())).encode()).hexdigest()[:10]
    words = plain_words(f"{route} {' '.join(parameters.values())}"[:50])
    return f"{'-'.join(words).lower()}-{digest}.{_ENDINGS.get(route, 'html')}"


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
    links = _FileLinks(given, single_meetings(db, filters))
    known, written = overviews(db), set[str]()
    if game or links.filters:  # a site of some games is of one kind of game
        known = Overviews(**{game or "broodwar": getattr(known, game or "broodwar")})
    if queries.games(db, limit=1, game=game, **filters).is_empty() and links.filters:
        raise ComsatError("No game fits, so nothing was written.")
    try:
        root.mkdir(parents=True, exist_ok=True)
        earlier = _listed(root)

        def write(name: str, content: bytes) -> None:
            if name not in earlier and (root / name).exists():
                raise ComsatError(f"{root / name} is not Comsat's. Give --export another folder.")
            written.add(name)
            (root / name).write_bytes(content)

        links("home")
        try:
            for name, content in _pages(db, links, known):
                write(name, content)
                if on_progress:
                    on_progress(len(links.names) - len(links.queue), len(links.names))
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


def _pages(db: PathLike, links: _FileLinks, known: Overviews) -> Iterator[tuple[str, bytes]]:
    """The pages of one read session share their answers. An ingest can write between two."""
    while links.queue:
        until, made = time.monotonic() + _SESSION_SECONDS, []
        with read_session(db):
            while links.queue and time.monotonic() < until:
                name, route, parameters = links.queue.popleft()
                content = _content(visit_to(db, route, parameters, links, known), route)
                made.append((name, content))
                if route == "download":
                    made.append((f"{name}.js", as_script(content.decode())))
        yield from made
        time.sleep(_PAUSE_SECONDS * bool(links.queue))


def _content(visit: Visit, route: str) -> bytes:
    if "matchup" in visit.link.filters and (matchup := visit.get("matchup")):
        visit = visit.with_side(matchup)  # the site's, from the other side
    visit = from_their_side(visit, route)
    made = answer_to(visit, route)
    return made.content if isinstance(made, Download) else whole_page(visit, route, made).encode()


def _listed(root: Path) -> set[str]:
    try:
        return set(filter(_OUR_NAME.fullmatch, json.loads((root / _LISTING).read_bytes())))
    except (FileNotFoundError, ValueError, TypeError):
        return set()
