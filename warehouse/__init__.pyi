from .ingesting.forget import Forgotten, forget
from .ingesting.ingest import ingest
from .ingesting.summary import FileNote, IngestSummary
from .ingesting.watch import watch
from .matching.alias_files import ImportedAliases, export_aliases, import_aliases
from .matching.aliases import add_alias, remove_alias
from .samples import SAMPLES
from .storage.database import SCHEMA_VERSION, WarehouseError, connect
from .storage.parquet import export_tables

__all__ = [
    "SAMPLES",
    "SCHEMA_VERSION",
    "FileNote",
    "Forgotten",
    "ImportedAliases",
    "IngestSummary",
    "WarehouseError",
    "add_alias",
    "connect",
    "export_aliases",
    "export_tables",
    "forget",
    "import_aliases",
    "ingest",
    "remove_alias",
    "watch",
]
