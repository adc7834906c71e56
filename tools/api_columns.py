"""Writes down the columns of the API's answers, for its OpenAPI description.

python -m tools.api_columns asks the manual's examples of the samples. Run it for a new column.
"""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import parse_qsl

import polars as pl

from comsat import queries
from comsat.dashboards.api.answers import rows_for
from comsat.dashboards.api.questions import Rows
from comsat.dashboards.two_games import overviews, visit_to
from comsat.dashboards.visit import links_for
from comsat.warehouse import ingest

ROOT = Path(__file__).resolve().parents[1]
COLUMNS = ROOT / "dashboards/api/columns.toml"

# Parameters that bring other columns than the manual's example has.
_OTHER_FORMS = (
    ("why", "player=Ironclad"),
    ("trace", "game=TRACED&decision=DECISION"),
    ("states", "game=ID&labels=1"),
    ("openings", "by=strategy"),
    ("games", "game=planetwars"),
    ("matches", "game=planetwars"),
    ("planetwars-review", "player=Sniper&game=planetwars"),
)
_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", dict: "object"}
_JSON_TYPES |= dict.fromkeys((list, tuple), "array")
_HEADING = "# Each answer's columns, by their type in JSON. Written by tools/api_columns.py.\n"


def traced_game(db: Path) -> str:
    return str(queries.games(db, source="CherryVis", opponent="Mutaflock")["game_id"][0])


def planetwars_game(db: Path) -> str:
    return str(queries.games(db, game="planetwars")["game_id"][0])


def examples(db: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Each question with its parameters. `db` is a warehouse of the samples."""
    game_id = traced_game(db)
    planets = planetwars_game(db)
    decision = queries.trace(db, game_id)["decision"].max()
    stand_ins = {"ID": game_id, "TRACED": game_id, "PLANETS": planets, "DECISION": decision}
    listed = re.findall(r"\| `/api/([\w-]+)\??(\S*)` \|", (ROOT / "docs/api.md").read_text("utf-8"))
    for name, query in (*listed, *_OTHER_FORMS):
        filled = re.sub("|".join(stand_ins), lambda match: str(stand_ins[match[0]]), query)
        yield name, dict(parse_qsl(filled))


def _types(rows: Rows) -> dict[str, type]:
    if isinstance(rows, pl.DataFrame):
        return {name: kind.to_python() for name, kind in rows.schema.items()}
    always_null = dict.fromkeys(rows[0], type(None))
    return always_null | {k: type(v) for row in rows for k, v in row.items() if v is not None}


def columns_text(db: Path) -> str:
    found: dict[str, dict[str, type]] = defaultdict(dict)
    known = overviews(db)
    for name, given in examples(db):
        visit = visit_to(db, "api", given, links_for(given), known)
        found[name] |= _types(rows_for(visit, name))
    text = _HEADING
    for name, types in found.items():
        by_type = defaultdict(list)
        for column, kind in types.items():
            by_type["any" if kind is type(None) else _JSON_TYPES.get(kind, "string")].append(column)
        text += f"\n[{name}]\n"
        text += "".join(f'{kind} = "{" ".join(names)}"\n' for kind, names in by_type.items())
    return text


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ingest(ROOT / "sample_replays", db := Path(folder, "samples.duckdb"))
        COLUMNS.write_text(columns_text(db), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
