"""Lists what programs can rely on: Python names, commands, addresses and columns.

python -m tools.public_surface adds today's to tests/promises/released_surface.json, which the tests
then hold every later version to. Run it for each release. It never removes an entry.
"""

import contextlib
import csv
import importlib
import inspect
import io
import json
import tempfile
import threading
from collections.abc import Callable, Iterator
from enum import Enum, EnumType
from pathlib import Path
from typing import Any, get_args
from unittest import mock
from urllib.request import ProxyHandler, build_opener

import polars as pl
import typer
import uvicorn

from comsat import queries
from comsat.cli.app import app
from comsat.dashboards import create_app
from comsat.dashboards.api.questions import QUESTIONS
from comsat.dashboards.links import FILTERS
from comsat.dashboards.visit import Visit
from comsat.warehouse import connect, export_tables, ingest
from tools.api_columns import planetwars_game, traced_game

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "tests/promises/released_surface.json"
SAMPLES = ROOT / "sample_replays"
PACKAGES = (
    *("broodwar", "parsers", "analytics", "analytics.builds", "analytics.openings"),
    *("warehouse", "queries", "dashboards"),
)

# What each thing offers, such as "comsat.queries.games": ["takes player", "column map"].
Surface = dict[str, list[str]]

# Examples that reach every column and parameter.
_COMMANDS = (
    "games",
    "standings",
    "opponents --player Ironclad",
    "conflicts",
    "alias",
    "build-order {game}",
    "build-order {game} --explain",
    "compare {game} {game} --player Ironclad",
    "gas",
    "gas --games",
    "gas --steals",
    "timings",
    "timings --games",
    "plans",
    "plans --games",
    "plans --predicted",
    "predict plan --opponent Mutaflock",
    "advise --player Ironclad",
    "progress --player Ironclad --at 11",
    "metagame solve --draws 0",
    "metagame tournament --matches 2",
    "alias --suggest",
    "sources",
    "openings",
    "fights {game}",
    "fights {game} --armies",
    "events {game}",
    "states {game}",
    "mechanics {game}",
    *(f"mechanics {{game}} --show {rows}" for rows in ("hotkeys", "gaps", "army", "alliances")),
    "trace {traced}",
    "trace {traced} --beliefs",
    "who {game} --slot 0",
    "report --opponent Mutaflock",
    "why --player Ironclad",
    "why {game} --player Ironclad",
    "scout-plan --opponent Mutaflock --map Mesa",
    "scout-plan --opponent Mutaflock --map Mesa --builds",
    "planetwars forecast {planets} --turn 1",
    "planetwars review --player Sniper",
)
_COMMANDS_WITHOUT_DB = (
    "inspect {replay}",
    "check-build {build}",
    "predict completion pool --hp 180 --frame 1802",
    "battle marine ling",
)
_PAGES = (
    "?search=a",
    "player?name=Ironclad",
    "opponent?player=Ironclad&opponent=Mutaflock",
    "games?opponent=Mutaflock&timing=air",
    "game/{game}",
    "game/{game}/0/kasobot.json",
    "builds",
    "build?game={game}&slot=0",
    "compare?a={game}-0&b={game}-1",
    "metagame",
    "scout?opponent=Mutaflock&building=pool&hp=180&frame=1802",
    "sources",
    "book.zip?race=Terran",
    "best?player=Goonsquad",
    "who?game={game}&slot=0",
    "scout-plan?opponent=Mutaflock&map=Mesa",
    "battle?first=marine&second=ling",
    "counter?opponent=Lingstorm&race=Zerg&map=Mesa&evaluations=1",
)
_API_PARAMETERS = (
    "player=Ironclad&opponent=Mutaflock&game={game}&building=pool&hp=180&frame=1802&sort=games"
)


def surface(db: Path) -> Surface:
    """`db` is a warehouse of the samples."""
    game = queries.games(db, player="Ironclad", opponent="Mutaflock")["game_id"][0]
    found: Surface = {}
    with connect(db):  # or each question would open it anew
        for subject, features in (
            *_python_names(),
            *_query_columns(db, game),
            *_options("comsat", typer.main.get_command(app)),
            *_command_columns(db, game),
            *_addresses(db, game),
            *_tables(db),
        ):
            found.setdefault(subject, []).extend(features)
    return found


def broken_promises(released: Surface, today: Surface) -> list[str]:
    """What a program written against `released` would miss. Anything may be added but a need."""
    broken = []
    for subject, features in released.items():
        if subject not in today:
            broken.append(f"{subject} is gone")
            continue
        for feature in sorted({*features} ^ {*today[subject]}):
            is_need, is_new = feature.startswith("needs "), feature not in features
            if is_need and is_new:
                broken.append(f"{subject} now {feature}")
            elif not is_need and not is_new:
                broken.append(f"{subject} has lost '{feature}'")
    return broken


def _python_names() -> Iterator[tuple[str, list[str]]]:
    for package in PACKAGES:
        module = importlib.import_module(f"comsat.{package}")
        for name in module.__all__:
            subject, value = f"comsat.{package}.{name}", getattr(module, name)
            if inspect.isclass(value):
                yield from _class_members(subject, value)
            else:
                yield subject, _parameters(value) if inspect.isfunction(value) else []
    yield "comsat.analytics.METHODS", list(importlib.import_module("comsat.analytics").METHODS)


def _class_members(subject: str, kind: type) -> Iterator[tuple[str, list[str]]]:
    ours = [base for base in kind.__mro__ if base.__module__.startswith("comsat.")]
    members = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    public = sorted(name for name in members if not name.startswith("_"))
    yield subject, [f"has {name}" for name in public]
    if issubclass(kind, Enum):
        yield subject, [f"value {member.value}" for member in kind]
    elif issubclass(kind, Exception):
        yield subject, [f"is a {base.__name__}" for base in kind.__mro__[1:-2]]
    elif issubclass(kind, tuple):  # programs unpack these
        yield subject, [*_parameters(kind), f"length {len(inspect.signature(kind).parameters)}"]
    elif not issubclass(kind, dict):
        yield subject, _parameters(kind)
    for name in public:
        if inspect.isroutine(member := getattr(kind, name, None)):
            yield f"{subject}.{name}", _parameters(member)


def _parameters(function: Callable[..., Any]) -> list[str]:
    features = []
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(parameters):
        name = parameter.name
        if parameter.kind is parameter.VAR_KEYWORD:
            features.append(f"takes **{name}")
        elif not name.startswith("_"):
            by_position = parameter.kind is not parameter.KEYWORD_ONLY
            features.append(f"takes {name}" + f" at {position}" * by_position)
            features += [f"needs {name}"] * (parameter.default is parameter.empty)
    return features


def _query_columns(db: Path, game: str) -> Iterator[tuple[str, list[str]]]:
    examples = {"db": db, "player": "Ironclad", "game_id": game, "at": 11, "matches": 2}
    special: dict[str, dict[str, str]] = {"planetwars_summary": {"player": "Sniper"}}
    special |= {name: {"game_id": traced_game(db)} for name in ("trace", "trace_beliefs")}
    for name in queries.__all__:
        if not inspect.isfunction(query := getattr(queries, name)):
            continue
        signature = inspect.signature(query)
        needed = {p.name for p in signature.parameters.values() if p.default is p.empty}
        needed = needed - {"filters"} | {"matches"} & signature.parameters.keys()
        if signature.return_annotation is pl.DataFrame and needed <= examples.keys():
            given = examples | special.get(name, {})
            rows = query(**{parameter: given[parameter] for parameter in needed})
            yield f"comsat.queries.{name}", _columns(rows.columns)


def _options(name: str, command: Any) -> Iterator[tuple[str, list[str]]]:
    features = []
    arguments = [parameter for parameter in command.params if not parameter.opts[0].startswith("-")]
    for parameter in command.params:
        spellings = [*parameter.opts, *parameter.secondary_opts]
        if parameter in arguments:
            spellings = [f"argument {arguments.index(parameter) + 1}"]
        features += spellings
        features += [f"needs {spellings[0]}"] * parameter.required
        kind = parameter.type_descriptor.annotation
        choices = list[Any](kind) if isinstance(kind, EnumType) else get_args(kind)
        features += [f"{spellings[0]} {choice}" for choice in choices if isinstance(choice, str)]
        features += [f"${parameter.envvar}"] * bool(parameter.envvar)
    yield name, features
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _options(f"{name} {word}", subcommand)


def _command_columns(db: Path, game: str) -> Iterator[tuple[str, list[str]]]:
    def printed(*words: object) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as out:
            app([str(word) for word in words], standalone_mode=False)
        return out.getvalue()

    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stderr(io.StringIO()):
        build = Path(folder, "build.json")
        text = printed("build-order", game, "--slot", 0, "--format", "kasobot", "--db", db)
        build.write_text(text, "utf-8")
        values = {"game": game, "build": build, "replay": next(SAMPLES.glob("*.rep"))}
        values |= {"traced": traced_game(db), "planets": planetwars_game(db)}
        for command in (*_COMMANDS, *_COMMANDS_WITHOUT_DB):
            words = [word.format_map(values) for word in command.split()]
            words += ["--db", str(db)] * (command in _COMMANDS)
            headings = next(csv.reader(printed(*words, "--format", "csv").splitlines()))
            yield f"comsat {command} --format csv", _columns(headings)
            answer = json.loads(printed(*words, "--format", "json"))
            row = answer if isinstance(answer, dict) else next(iter(answer), {})
            yield f"comsat {command} --format json", _columns(list(row))


def _addresses(db: Path, game: str) -> Iterator[tuple[str, list[str]]]:
    """A parameter counts if the server asks for it while it answers."""
    yield "every address", [f"takes {name}" for name in FILTERS]
    questions = [f"api/{question}?{_API_PARAMETERS}&by=plans" for question in QUESTIONS]
    spy = mock.patch.object(Visit, "get", autospec=True, side_effect=Visit.get)
    with _serving(db) as url, spy as asked:
        for address in (*_PAGES, *questions):
            path = address.partition("?")[0]
            address = address.replace("by=plans", "by=7:00" if "timings" in path else "by=plans")
            if path.startswith("api/compare"):  # nobody else plays Ironclad's openings
                address = f"{path}?player=Goonsquad&sort=games"
            if path == "api/openings":
                address = address.replace("by=plans", "by=opening")
            if path == "api/battle":
                address = f"{path}?first=marine&second=ling"
            if path.startswith("api/trace"):
                address = f"{path}?game={traced_game(db)}"
            if path.startswith("api/planetwars"):
                address = f"{path}?game={planetwars_game(db)}&turn=1"
            address += "&race=Zerg&evaluations=1&map=Twin+Mesa" * (path == "api/counter")
            address += "&map=Twin+Mesa" * path.startswith("api/scout-")
            asked.reset_mock()
            with build_opener(ProxyHandler({})).open(url + address.format(game=game)) as answer:
                body = answer.read()
            names = sorted({call.args[1] for call in asked.call_args_list} - {"question"})
            columns = list(json.loads(body)[0]) if path.startswith("api/") and body != b"[]" else []
            yield f"/{path}", [*(f"takes {name}" for name in names), *_columns(columns)]


@contextlib.contextmanager
def _serving(db: Path) -> Iterator[str]:
    config = uvicorn.Config(create_app(db), port=0, log_level="warning")
    server, listener = uvicorn.Server(config), config.bind_socket()
    listener.listen()
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
    finally:
        server.should_exit = True
        thread.join()


def _tables(db: Path) -> Iterator[tuple[str, list[str]]]:
    with tempfile.TemporaryDirectory() as folder:
        for path in export_tables(db, folder):
            public = pl.read_parquet_schema(path)
            types = queries.sql(db, f"FROM (DESCRIBE {path.stem})")["column_name", "column_type"]
            columns = [f"{name} {kind}" for name, kind in types.rows() if name in public]
            yield f"table {path.stem}", _columns(columns)


def _columns(names: list[str]) -> list[str]:
    return [f"column {name}" for name in names]


def main() -> None:
    released: Surface = json.loads(RELEASED.read_bytes()) if RELEASED.exists() else {}
    with tempfile.TemporaryDirectory() as folder:
        ingest(SAMPLES, db := Path(folder, "samples.duckdb"))
        today = surface(db)
    if broken := broken_promises(released, today):
        raise SystemExit("\n".join(broken))
    lines = (f"  {json.dumps(subject)}: {json.dumps(today[subject])}" for subject in sorted(today))
    RELEASED.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


if __name__ == "__main__":
    main()
