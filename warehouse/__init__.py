"""The DuckDB warehouse: its schema, and the ingest that fills it."""

from comsat.warehouse.database import SCHEMA_VERSION, WarehouseError, connect
from comsat.warehouse.ingestion import FileNote, IngestSummary, ingest

__all__ = ["SCHEMA_VERSION", "FileNote", "IngestSummary", "WarehouseError", "connect", "ingest"]
