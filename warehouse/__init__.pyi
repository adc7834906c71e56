from .ingesting.forget import Forgotten, forget
from .ingesting.ingest import ingest
from .ingesting.summary import FileNote, IngestSummary
from .ingesting.watch import watch
from .matching.aliases import add_alias, remove_alias
from .storage.database import SCHEMA_VERSION, WarehouseError, connect
from .storage.parquet import export_tables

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
