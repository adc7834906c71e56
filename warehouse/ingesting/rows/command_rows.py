"""Every command of a replay as table rows, for `ingest --commands`."""

import numpy as np
import polars as pl

from comsat.analytics.build_tables import columns_of
from comsat.parsers import Commands
from comsat.parsers.replay import opcodes as op
from comsat.parsers.replay.commands import NO_UNIT_TYPE

_PLACED = [op.BUILD, op.RIGHT_CLICK, op.TARGETED_ORDER, op.LIFT_OFF, op.PING]
_SELECTIONS = [op.SELECT, op.SELECT_ADD, op.SELECT_REMOVE]


def command_table(report_id: str, commands: Commands, slots: dict[int, int]) -> pl.DataFrame:
    placed = pl.col("opcode").is_in(_PLACED)
    return (
        columns_of(commands.rows)
        .with_row_index("sequence")
        .join(_selected_tags(commands), on="sequence", how="left", maintain_order="left")
        .select(
            "sequence",
            "frame",
            "value",
            "modifier",
            "tags",
            report_id=pl.lit(report_id),
            slot=pl.col("player_id").replace_strict(slots, default=None, return_dtype=pl.Int8),
            command=pl.col("opcode").replace_strict(op.NAMES, return_dtype=pl.String),
            x=pl.when(placed).then("x"),
            y=pl.when(placed).then("y"),
            target_tag=pl.when(pl.col("tag") != 0).then("tag"),
            unit_type=pl.when(pl.col("unit_type") != NO_UNIT_TYPE).then("unit_type"),
        )
    )


def _selected_tags(commands: Commands) -> pl.DataFrame:
    rows = commands.rows
    counts = np.where(np.isin(rows["opcode"], _SELECTIONS), rows["value"], 0).astype(np.int64)
    sequence = np.repeat(np.arange(len(rows), dtype=np.uint32), counts)
    place = np.arange(len(sequence)) - np.repeat(np.cumsum(counts) - counts, counts)
    width = rows["tag_bytes"][sequence]
    at = rows["offset"][sequence] + 1 + place * width
    tags = np.zeros(len(at), np.uint32)
    for byte in range(4):
        has_byte = byte < width
        tags[has_byte] |= commands.data[at[has_byte] + byte].astype(np.uint32) << np.uint32(
            8 * byte
        )
    return pl.DataFrame({"sequence": sequence, "tags": tags}).group_by("sequence").agg("tags")
