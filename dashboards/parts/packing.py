"""Data for a page's script, small enough to put in every page of an exported site."""

import base64
import json
import zlib
from collections.abc import Sequence

import polars as pl


def packed(data: object) -> str:
    """`unpacked` in packing.js reads it."""
    text = json.dumps(data, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def by_column(rows: pl.DataFrame, stepped: Sequence[str] = ()) -> dict[str, object]:
    """Rows, once unpacked. A column that changes slowly packs better as steps, and has no nulls."""
    columns = rows.to_dict(as_series=False)
    for name in stepped:
        values = columns[name]
        columns[name] = [now - before for before, now in zip([0, *values], values, strict=False)]
    return {"columns": columns, "stepped": stepped}


def as_script(text: str) -> bytes:
    """A page on a disk may neither download nor fetch the file beside it, but may run a script."""
    return f"document.currentScript.deliver({json.dumps(text)});\n".encode()
