"""Tables that are only ever read whole, as one value each."""

import io

import polars as pl


def pack_table(rows: pl.DataFrame) -> bytes:
    rows.write_parquet(file := io.BytesIO(), statistics=False)
    return file.getvalue()


def unpack_table(packed: bytes) -> pl.DataFrame:
    return pl.read_parquet(io.BytesIO(packed))
