"""Making a site's files, on every core: first the home page, then whatever any page links to."""

import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import closing
from importlib import import_module
from typing import NamedTuple

from comsat.broodwar import ComsatError
from comsat.dashboards.layout import whole_page
from comsat.dashboards.parts.packing import as_script
from comsat.dashboards.routes import answer_to, from_their_side
from comsat.dashboards.site.links import FileLinks, RarePairs, Target
from comsat.dashboards.two_games import Overviews, visit_to
from comsat.dashboards.visit import Download, Visit
from comsat.queries.one_game.facts import ask_together
from comsat.queries.session import read_session, use_one_thread
from comsat.warehouse.ingesting.parallel.workers import FEW_REPLAYS, Workers

_MOST_IN_A_BATCH = {"game": 48, "games": 48, "player": 24, "build": 24, "compare": 48}
_OTHERS_IN_A_BATCH = 9
_READING_SECONDS, _PAUSE_SECONDS = 10, 0.06  # an ingest can write in the pause


class Site(NamedTuple):
    db: str
    filters: dict[str, str]
    rare_pairs: RarePairs
    known: Overviews


class _Batch(NamedTuple):
    """Pages of one kind, which share a session and so its answers."""

    site: Site
    targets: dict[str, Target]
    is_in_worker: bool


class _Made(NamedTuple):
    files: dict[str, bytes]
    linked: dict[str, Target]


def site_files(
    site: Site, on_progress: Callable[[int, int], None] | None
) -> Generator[tuple[str, bytes], None, None]:
    """Each file's name and content."""
    waiting = {"home": deque([("index.html", Target("home", {}))])}
    named, done = {"index.html"}, set[str]()
    running: set[Future[_Made]] = set()
    is_large = site.known.broodwar.replays + site.known.planetwars.replays > FEW_REPLAYS
    with closing(Workers(None if is_large else 1, _load_pages)) as workers:
        workers.start()
        pause_time = time.monotonic() + _READING_SECONDS
        while running or any(waiting.values()):
            if not running and time.monotonic() > pause_time:
                time.sleep(_PAUSE_SECONDS)
                pause_time = time.monotonic() + _READING_SECONDS
            while (
                len(running) < workers.count
                and time.monotonic() <= pause_time
                and any(waiting.values())
            ):
                if targets := _next_targets(waiting, done):
                    batch = _Batch(site, targets, workers.count > 1)
                    running.add(workers.submit(_make, batch) if workers.count > 1 else _now(batch))
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for made in map(_result, finished):
                yield from ((name, made.files[name]) for name in made.files.keys() - done)
                done.update(made.files)
                for name in sorted(made.linked.keys() - named - done):
                    target = made.linked[name]
                    waiting.setdefault(target.route, deque()).append((name, target))
                named.update(made.files, made.linked)
                if on_progress:
                    on_progress(len(done), len(named))


def _next_targets(
    waiting: dict[str, deque[tuple[str, Target]]], done: set[str]
) -> dict[str, Target]:
    """Games come last, when the other pages have named them all, and then any downloads left."""
    route = min(
        (route for route in waiting if waiting[route]),
        key=lambda route: {"game": 1, "download": 2}.get(route, 0),
    )
    count = min(len(waiting[route]), _MOST_IN_A_BATCH.get(route, _OTHERS_IN_A_BATCH))
    taken = (waiting[route].popleft() for _ in range(count))
    return {name: target for name, target in taken if name not in done}


def _now(batch: _Batch) -> Future[_Made]:
    (future := Future[_Made]()).set_result(_make(batch))
    return future


def _result(future: Future[_Made]) -> _Made:
    try:
        return future.result()
    except BrokenExecutor as error:
        raise ComsatError("A worker process died. Export again.") from error


def _load_pages() -> None:
    import_module(__name__)


def _make(batch: _Batch) -> _Made:
    """A game's or a build's downloads are made with its page, from the same answers."""
    site, files = batch.site, {}
    links = FileLinks(site.filters, site.rare_pairs)

    def make(targets: dict[str, Target]) -> None:
        for name, (route, parameters) in targets.items():
            files[name] = _content(visit_to(site.db, route, parameters, links, site.known), route)
            if route == "download":
                files[f"{name}.js"] = as_script(files[name].decode())

    with read_session(site.db):
        if batch.is_in_worker:  # the other workers have the other cores
            use_one_thread(site.db)
        games = {game for _, given in batch.targets.values() if (game := given.get("game"))}
        ask_together(sorted(games - {"planetwars"}))
        make(batch.targets)
        if any(route in ("game", "build") for route, _ in batch.targets.values()):
            make({name: it for name, it in links.targets.items() if it.route == "download"})
    return _Made(files, links.targets)


def _content(visit: Visit, route: str) -> bytes:
    if "matchup" in visit.link.filters and (matchup := visit.get("matchup")):
        visit = visit.with_side(matchup)  # the site's, from the other side
    visit = from_their_side(visit, route)
    made = answer_to(visit, route)
    return made.content if isinstance(made, Download) else whole_page(visit, route, made).encode()
