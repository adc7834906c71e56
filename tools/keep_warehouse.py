"""Keeps a warehouse of the samples in the present format, for later releases to open.

Run it once for each format: python -m tools.keep_warehouse
"""

import gzip
import hashlib
import json
import tempfile
from pathlib import Path

import duckdb

from comsat.warehouse import SCHEMA_VERSION, connect, ingest
from comsat.warehouse.storage.database import Connection
from comsat.warehouse.storage.parquet import public_columns

ROOT = Path(__file__).resolve().parents[1]


def fingerprint(connection: Connection, table: str, columns: list[str]) -> dict[str, object]:
    names = ", ".join(f'"{column}"' for column in columns)
    rows = sorted(map(repr, connection.sql(f"SELECT {names} FROM {table}").fetchall()))
    digest = hashlib.sha256("\n".join(rows).encode()).hexdigest()
    return {"columns": columns, "rows": len(rows), "sha256": digest}


def main() -> None:
    target = ROOT / f"tests/promises/warehouses/format-{SCHEMA_VERSION}.duckdb.gz"
    if target.exists():
        raise SystemExit(f"{target} exists, and a released warehouse is never written again.")
    with tempfile.TemporaryDirectory() as folder:
        made, clean = Path(folder, "made.duckdb"), Path(folder, "clean.duckdb")
        ingest(ROOT / "sample_replays", made)
        with connect(made, write=True) as connection:
            tables = public_columns(connection)
            for table in ("sources", "source_paths", "skipped_files"):
                connection.execute(f"UPDATE {table} SET path = path[?:]", [len(str(ROOT)) + 2])
            connection.execute("UPDATE source_paths SET file = encode(path), modified_ns = 0")
        # The old paths would linger in the first file's free blocks.
        duckdb.execute(
            f"ATTACH '{made}'; ATTACH '{clean}'; COPY FROM DATABASE made TO clean;"
            " DETACH made; DETACH clean"
        )
        with connect(clean) as connection:
            facts = {name: fingerprint(connection, name, tables[name]) for name in tables}
        target.parent.mkdir(exist_ok=True)
        target.write_bytes(gzip.compress(clean.read_bytes(), mtime=0))
    lines = ",\n".join(
        f"  {json.dumps(table)}: {json.dumps(fact)}" for table, fact in facts.items()
    )
    target.with_name(f"format-{SCHEMA_VERSION}.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
