"""What each analysis gives for fixed inputs, as hashes.

After raising a version in warehouse/versions.py: uv run python -m tests.promises.analysis_outputs
"""

import hashlib
import json
import tempfile
from pathlib import Path

from comsat.warehouse import connect, ingest
from comsat.warehouse.storage.packed_tables import unpack_table
from comsat.warehouse.versions import VERSIONS
from tests.records import files
from tests.support import SAMPLES, SHARED_DATA

RECORDED = Path(__file__).with_suffix(".json")

_OF_REPLAYS = "SEMI JOIN (FROM reports WHERE format = 'replay') USING (report_id)"
_OF_RECORDS = _OF_REPLAYS.replace("=", "<>")
_MATCHING = "game_id, pair, rank, leads, ambiguous"
_OUTCOME = "matchup, ending, evidence, evidence_weight"
_PARSED = "name, raw_name, race, computer"
_OPENINGS = "opening, opening_why, follow_up, follow_up_why"
_PLANS = (
    "plan, plan_why, refinery_frame, refinery_complete_frame, spent_frame, spent_on,"
    " steal_ordered_frame, steal_built_frame, steal_lost_frame"
)
_MECHANICS = "is_saver, minute_switches"
_SOURCES = "SELECT source_id, format, status, message FROM sources WHERE format"
# With `* EXCLUDE`, a new column belongs to some analysis from the start.
OUTPUTS = {
    "parsing": [
        f"{_SOURCES} = 'replay'",
        f"SELECT * EXCLUDE ({_MATCHING}, identity, {_OUTCOME}) FROM reports {_OF_REPLAYS}",
        f"SELECT report_id, slot, {_PARSED} FROM report_players {_OF_REPLAYS}",
        *("FROM maps", "FROM report_chat", "FROM report_commands"),
    ],
    "summary": [
        f"SELECT report_id, {_OUTCOME} FROM reports {_OF_REPLAYS}",
        f"SELECT * EXCLUDE ({_PARSED}, {_OPENINGS}, {_PLANS}, {_MECHANICS}) FROM report_players"
        f" {_OF_REPLAYS}",
    ],
    "builds": [f"FROM report_steps {_OF_REPLAYS}", "FROM report_orders"],
    "plans": [f"SELECT report_id, slot, {_PLANS} FROM report_players {_OF_REPLAYS}"],
    "story": [
        *("FROM terrains", "FROM report_stories", "FROM report_fights", "FROM report_events"),
        *("FROM report_states", "FROM report_buildings", "FROM report_tactics"),
    ],
    "habits": ["FROM report_habits"],
    "mechanics": [
        f"SELECT report_id, slot, {_MECHANICS} FROM report_players {_OF_REPLAYS}",
        *("FROM report_hotkeys", "FROM report_alliances", "FROM report_armies"),
    ],
    "records": [
        f"{_SOURCES} IS NULL OR format NOT IN ('replay', 'CherryVis trace', 'Planet Wars')",
        f"SELECT * EXCLUDE ({_MATCHING}) FROM reports {_OF_RECORDS}",
        f"SELECT * EXCLUDE ({_OPENINGS}, {_MECHANICS}) FROM report_players {_OF_RECORDS}",
        *(f"FROM report_steps {_OF_RECORDS}", "FROM report_timings", "FROM source_tallies"),
    ],
    "traces": [
        f"{_SOURCES} = 'CherryVis trace'",
        *("FROM source_traces", "FROM source_sightings"),
    ],
    "planetwars": [
        f"{_SOURCES} = 'Planet Wars'",
        "SELECT * EXCLUDE (playback) FROM planetwars_reports",  # playback_id is its hash
        *("FROM planetwars_report_players", "FROM planetwars_report_findings"),
    ],
    "openings": [f"SELECT report_id, slot, {_OPENINGS} FROM report_players WHERE has_build"],
    "matching": [
        f"SELECT report_id, identity, {_MATCHING} FROM reports",
        *("FROM game_rows", "FROM players", "FROM names", "FROM map_names"),
    ],
}


def made_up_warehouse(folder):
    """The samples, and a file of each kind that the real records lack."""
    records = {
        "purplewave.csv": files.PURPLE,
        "ZvT_Iron_bot_v7 Info.txt": files.MCRAVE,
        "iron.json": files.CHERRY,
        "Ann/allGameResults.json": files.BASIL_BOT,
        "games_24h.json": files.BASIL_LADDER,
        "Cat.txt": "Rush 5 2\n",
        "om_Bob.txt": "".join(map(files.steamhammer, ("1.4", "3.0", "4.2.2"), (0, 1, 1))),
        "reports.json": files.json_report("Ann", "Bob"),
        "ladder.csv": "winner,loser,map,date,length\nAnn,Bob,Python,2024-02-13,12:30\n",
    }
    for name, text in records.items():
        files.write(folder / "records" / name, text)
    files.docker_folder(folder / "records/GAME_1")
    ingest(sorted(SAMPLES.glob("0[12]_*.rep")), db := folder / "made-up.duckdb", commands=True)
    ingest([SAMPLES, folder / "records"], db)
    return db


def real_warehouse(folder):
    ingest(
        [SHARED_DATA / name for name in ("replays", "records", "traces")],
        db := folder / "real.duckdb",
    )
    return db


def _row_text(row):
    """A packed table counts by its rows, since its bytes change with the version of Polars."""

    def unpacked(value):
        is_packed = isinstance(value, bytes) and value.startswith(b"PAR1")
        return unpack_table(value).rows() if is_packed else value

    return repr(tuple(map(unpacked, row)))


def hashes(db):
    """That of the files which went in, and that of each analysis's rows."""

    def hash_of(queries):
        rows = [sorted(map(_row_text, connection.sql(query).fetchall())) for query in queries]
        return hashlib.sha256(repr(rows).encode()).hexdigest()[:16]

    with connect(db) as connection:
        outputs = {analysis: hash_of(queries) for analysis, queries in OUTPUTS.items()}
        return hash_of(["SELECT sha256 FROM sources"]), outputs


def problems(recorded, versions, inputs, outputs):
    """Why these outputs may not be recorded under these versions."""
    highest = max(entry["version"] for entry in recorded.values())
    found = []
    for analysis, version in versions.items():
        before = recorded.get(analysis, {"version": None})
        if version != before["version"]:
            is_wrong = version <= highest
        else:
            is_wrong = before["outputs"].get(inputs, outputs[analysis]) != outputs[analysis]
        if is_wrong:
            found.append(f"'{analysis}' has changed. Give it version {highest + 1}.")
    return found


def main():
    recorded = json.loads(RECORDED.read_bytes())
    today = {
        analysis: {"version": version, "outputs": {}} for analysis, version in VERSIONS.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        for make in (made_up_warehouse, real_warehouse):
            inputs, outputs = hashes(make(Path(folder)))
            if found := problems(recorded, VERSIONS, inputs, outputs):
                raise SystemExit("\n".join(found))
            for analysis, output in outputs.items():
                today[analysis]["outputs"][inputs] = output
    RECORDED.write_bytes(f"{json.dumps(today, indent=2)}\n".encode())


if __name__ == "__main__":
    main()
