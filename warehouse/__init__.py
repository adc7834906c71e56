"""The DuckDB warehouse: its schema, and the ingest that fills it."""

from comsat.warehouse.aliases import add_alias, remove_alias
from comsat.warehouse.database import SCHEMA_VERSION, WarehouseError, connect
from comsat.warehouse.forgetting import Forgotten, forget
from comsat.warehouse.ingestion import ingest
from comsat.warehouse.intake import FileNote, IngestSummary
from comsat.warehouse.parquet import export_tables
from comsat.warehouse.watching import watch

__all__ = [
    "SCHEMA_VERSION",
    "FileNote",
    "Forgotten",
    "IngestSummary",
    "WarehouseError",
    "add_alias",
    "connect",
    "export_tables",
    "forget",
    "ingest",
    "remove_alias",
    "watch",
]
