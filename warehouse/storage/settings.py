"""What a warehouse remembers from one ingest to the next."""

from comsat.warehouse.storage.database import Connection


def read_settings(connection: Connection) -> dict[str, str]:
    return dict(connection.sql("SELECT name, value FROM settings").fetchall())


def write_setting(connection: Connection, name: str, value: str | None) -> None:
    """None removes it."""
    connection.execute("DELETE FROM settings WHERE name = ?", [name])
    if value is not None:
        connection.execute("INSERT INTO settings VALUES (?, ?)", [name, value])
