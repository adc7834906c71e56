"""Feeds damaged replays and records to everything that ingest does with a file.

python -m tools.fuzz MINUTES FOLDER..., and again with NUMBA_DISABLE_JIT=1. A finding is a failure
of Comsat's own, or a slow file. One of each kind is saved in the current folder.
"""

import io
import random
import re
import struct
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from comsat import queries
from comsat.parsers.records.source import HEAD_BYTES
from comsat.parsers.replay.header import HEADER_BYTES
from comsat.parsers.replay.reader import open_blocks
from comsat.warehouse import connect
from comsat.warehouse.ingesting.batch_writer import Batch
from comsat.warehouse.ingesting.file_finder import FoundFile
from comsat.warehouse.ingesting.record_files import analyse_records
from comsat.warehouse.ingesting.rows.replay_rows import ReplayFile, analyse_replay
from comsat.warehouse.ingesting.rows.source_rows import SourceRows
from comsat.warehouse.matching.copies import short_id
from tools.replay_writer import block

Case = tuple[Path, bytes, SourceRows]

_QUESTIONS = (
    *(queries.overview, queries.standings, queries.games, queries.conflicts),
    *(queries.gas, queries.gas_steals, queries.timings, queries.plans),
)
_CASES_STORED = 400  # at a time
_SLOW_SECONDS = 20
_MOST_BYTES = 40_000
_ODD_WORDS = [b"", b"-1", b"0", b"2147483648", b"9" * 30, b"1e999", b"nan", b"null", b"[]", b"{}"]
_ODD_WORDS += [
    b'"',
    b"true",
    b"\xff\xfe",
    b"\xed\xa0\x80",
    b'"\\ud800"',
    b"0.5",
    b"\n",
    b"\xc2\xb2",
]


def damaged(data: bytes, chance: random.Random) -> bytes:
    changed = bytearray(data)
    for _ in range(chance.choice((1, 2, 8, 60))):
        at, kind = chance.randrange(len(changed) + 1), chance.random()
        if kind < 0.8:
            changed[at : at + 1] = bytes([chance.choice((0, 255, 128, chance.randrange(256)))])
        elif kind < 0.9:
            changed[at : at + 4] = chance.choice((b"\xff" * 4, bytes(4), b"\xff\xff\xff\x7f"))
        else:
            other = chance.randrange(len(changed) + 1)
            changed[at : at + chance.choice((0, 40))] = changed[other : other + 40]
    return bytes(changed)


def replay_variant(data: bytes, chance: random.Random) -> bytes:
    """Mostly damage behind good checksums, which is what reaches the later stages."""
    if chance.random() < 0.15:
        return damaged(data[: chance.choice((_MOST_BYTES, 700))], chance)
    _, blocks = open_blocks(data)
    header = blocks.read(HEADER_BYTES).data
    parts = [header, blocks.read_sized(1 << 26).data[:_MOST_BYTES], blocks.read_sized(1 << 26).data]
    at = chance.choice((0, 1, 1, 2))
    parts[at] = damaged(parts[at], chance)
    if at == 2 and (units := parts[2].find(b"UNIT")) >= 0:
        end = units + 4000
        parts[2] = parts[2][:units] + damaged(parts[2][units:end], chance) + parts[2][end:]
    body = block(parts[0][:HEADER_BYTES].ljust(HEADER_BYTES, b"\0"), True)
    for part in parts[1:]:
        body += block(struct.pack("<I", len(part)), True) + block(part, True)
    return block(b"seRS", True) + bytes(4) + body


def record_variant(data: bytes, chance: random.Random) -> bytes:
    if chance.random() < 0.3:
        return damaged(data, chance)
    words = re.split(rb"([\s,;:\[\]{}]+)", data)
    for _ in range(chance.choice((1, 2, 6))):
        words[chance.randrange(len(words))] = chance.choice([*_ODD_WORDS, chance.choice(words)])
    return b"".join(words)


def outcome(path: Path, data: bytes) -> SourceRows | None:
    if path.suffix.lower() == ".rep":
        return analyse_replay(ReplayFile(short_id(data), data, len(data) % 8 == 0, ""))
    found = FoundFile(str(path), path, open=lambda: io.BytesIO(data))
    read = analyse_records(found, data[:HEAD_BYTES], None, "")
    return read[1] if read else None


def storing_fails(cases: list[Case]) -> str | None:
    """The error, if a warehouse cannot take these together, or answer questions about them."""
    batch = Batch()
    for path, _, rows in cases:
        batch.add_source(str(path), None, rows)
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "fuzz.duckdb")
        try:
            with connect(db, write=True) as connection:
                batch.write(connection)
            for question in _QUESTIONS:
                question(db)
        except Exception as error:
            return repr(error)
    return None


def unstorable(cases: list[Case]) -> Iterator[tuple[Case, str]]:
    """The first case that is to blame, found by halving."""
    if error := storing_fails(cases):
        halves = (cases[: len(cases) // 2], cases[len(cases) // 2 :]) if len(cases) > 1 else ()
        yield next((found for half in halves for found in unstorable(half)), (cases[0], error))


def main(minutes: float, folders: list[Path]) -> None:
    warnings.simplefilter("error", RuntimeWarning)  # as plain Python, a number that wraps warns
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    replays = [path for path in files if path.suffix.lower() == ".rep"]
    heads = {path: path.read_bytes()[:6000] for path in files if path not in replays}
    records = [path for path, head in heads.items() if outcome(path, head)]
    counts, end, cases = Counter[str](), time.monotonic() + 60 * minutes, list[Case]()

    def note_finding(path: Path, data: bytes, problem: str) -> None:
        if (kind := re.sub(r"\d+", "N", problem)[:90]) not in counts:
            Path(name := f"finding-{len(counts)}-{path.name}").write_bytes(data)
            print(f"{name}: {problem}", flush=True)
        counts[kind] += 1

    while (began := time.monotonic()) < end:
        chance = random.Random()
        if replays and (not records or chance.random() < 0.3):
            data = replay_variant((path := chance.choice(replays)).read_bytes(), chance)
        else:
            data = record_variant(heads[path := chance.choice(records)], chance)
        rows = outcome(path, data)
        status = rows.status if rows else "skipped"
        counts[f"{'replay' if path in replays else 'record'} {status}"] += 1
        if time.monotonic() - began > _SLOW_SECONDS:
            note_finding(path, data, "slow")
        if rows and rows.retry:
            note_finding(path, data, rows.message or "")
        cases += [(path, data, rows)] if rows else []
        if len(cases) == _CASES_STORED:
            for (path, data, _), error in unstorable(cases):
                note_finding(path, data, error)
            cases.clear()
    print(*(f"{count:8} {kind}" for kind, count in counts.most_common()), sep="\n")


if __name__ == "__main__":
    main(float(sys.argv[1]), [Path(folder) for folder in sys.argv[2:]])
