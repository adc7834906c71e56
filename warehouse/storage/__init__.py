"""The DuckDB file: its schema, its migrations, and taking turns at it."""
