from .aliases import add_alias, remove_alias
from .database import SCHEMA_VERSION, WarehouseError, connect
from .forgetting import Forgotten, forget
from .ingestion import ingest
from .parquet import export_tables
from .summary import FileNote, IngestSummary
from .watching import watch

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
