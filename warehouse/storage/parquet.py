"""The public tables as Parquet files."""

import glob
from pathlib import Path

import duckdb

from comsat.warehouse.storage.database import Connection, PathLike, WarehouseError, connect

_PUBLIC_TABLES = (
    "sources games players maps build_steps orders chat commands records timings tallies"
    " gas_timings gas_steals minute_actions fights events states"
    " replays hotkeys alliances army_mix items"
    " planetwars_games planetwars_players planetwars_findings"
)
_PUBLIC_COLUMNS = """
    SELECT c.table_name, list(c.column_name ORDER BY c.column_index)
    FROM duckdb_columns() c
    WHERE c.table_name IN (SELECT unnest(?)) AND NOT starts_with(c.comment, 'Internal')
    GROUP BY c.table_name
    ORDER BY c.table_name
"""


def public_columns(connection: Connection) -> dict[str, list[str]]:
    """By table. A column is public if it is documented, and not as internal."""
    return dict(connection.execute(_PUBLIC_COLUMNS, [_PUBLIC_TABLES.split()]).fetchall())


def export_tables(db: PathLike, folder: PathLike, *, force: bool = False) -> dict[Path, int]:
    """Write `games.parquet` and so on, and return each file's number of rows.

    An earlier export is replaced. Any other file in the way stops it all, unless `force`.
    """
    root, rows = Path(folder).absolute(), {}
    with connect(db) as connection:
        tables = public_columns(connection)
        paths = {table: root / f"{table}.parquet" for table in tables}
        for path in paths.values():
            if path.exists() and not force and not _is_ours(connection, path):
                raise WarehouseError(f"{path} is not Comsat's. Move it, or add --force.")
        try:
            root.mkdir(parents=True, exist_ok=True)
            for table, path in paths.items():
                columns = ", ".join(f'"{column}"' for column in tables[table])
                [(rows[path],)] = connection.execute(
                    f"COPY (SELECT {columns} FROM {table}) TO ? (FORMAT parquet, COMPRESSION zstd,"
                    " KV_METADATA {generator: 'comsat'})",
                    [f"{path}.part"],
                ).fetchall()
            for path in paths.values():  # only now, so that a failure leaves the old set whole
                Path(f"{path}.part").replace(path)
        except (OSError, duckdb.IOException) as error:
            reason = error.strerror if isinstance(error, OSError) else str(error).splitlines()[0]
            raise WarehouseError(f"Cannot write to {root}: {reason}") from error
        finally:
            for draft in root.glob("*.parquet.part"):
                if draft.with_suffix("") in paths.values():
                    draft.unlink()
    return rows


def _is_ours(connection: Connection, path: Path) -> bool:
    query = "FROM parquet_kv_metadata(?) WHERE key = 'generator' AND value = 'comsat'"
    try:
        return bool(connection.execute(query, [glob.escape(str(path))]).fetchall())
    except duckdb.Error:
        return False
