"""A `NAME.rep.cvis` folder. CherryPi's index holds nearly all, and Stardust's names other files."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from comsat.parsers.traces.files import MOST_FILE_BYTES, TraceError, read_json
from comsat.parsers.traces.items import Items, number, optional_number, text
from comsat.parsers.traces.model import DECISION_COLUMNS, ENTRY_COLUMNS, Entry, Trace
from comsat.parsers.traces.names import FOLDER_ENDING, INDEX_NAMES
from comsat.parsers.traces.units import Units

Beside = Callable[[str], bytes | None]

_READ_IN_PART = "is cut off or damaged, and is read up to there."
_MOST_TRACE_BYTES = 256 << 20
_MOST_PROBLEMS = 5
_SECTIONS = {"board_updates", "tasks", "logs", "units_first_seen"}
_PLAIN_NAME = re.compile(r"\w[\w .-]{0,200}")
_SEVERITIES = {1: "warning", 2: "error", 3: "fatal"}  # as glog numbers them


def read_trace(path: str | os.PathLike[str]) -> Trace:
    """The trace beside a replay. The path may also be of its folder, or of the index in there."""
    given = Path(path)
    folder = given.parent if given.name in INDEX_NAMES else given
    if not folder.is_dir():
        folder = Path(f"{given}{FOLDER_ENDING}")

    def beside(name: str) -> bytes | None:
        if not (folder / name).is_file():
            return None
        with (folder / name).open("rb") as file:
            return file.read(MOST_FILE_BYTES + 1)

    try:
        for name in INDEX_NAMES:
            if (index := beside(name)) is not None:
                return parse_trace(index, beside)
    except OSError as error:
        raise TraceError(f"{error.filename}: {error.strerror}.") from error
    except TraceError as error:
        raise TraceError(f"{folder}: {error}") from None
    raise TraceError(f"There is no trace at {folder / INDEX_NAMES[0]}.")


def parse_trace(data: bytes, beside: Beside) -> Trace:
    """`beside` gives another file of the folder by its name."""
    try:
        index, _, is_cut = read_json(data)
    except TraceError as error:
        raise TraceError(f"The trace {error}.") from None
    if not (isinstance(index, dict) and index.keys() & _SECTIONS):
        raise TraceError(
            f"The trace is {'cut off at its start' if is_cut else 'not a CherryVis trace'}."
        )
    reader = _Reader(index, beside)
    units = Units(index, reader.items)
    # A cut may have cost the updates that tell the bot's own units from the enemy's.
    tasks, sightings = reader.tasks(), [] if is_cut else units.sightings()
    decisions, tree_orders = reader.tree(units)
    entries = [
        *reader.by_frame("board_updates", "board"),
        *filter(None, tasks),
        *reader.logs(),
        *(Entry(s.frame, "sighting", None, s.name, f"{s.x},{s.y}", s.unit) for s in sightings),
        *reader.by_frame("game_values", "value"),
        *_changes(tree_orders or units.orders(tasks)),
    ]
    problems = [f"The trace {_READ_IN_PART}"] * is_cut + reader.problems
    if (bad_count := reader.items.bad_count) and not problems:
        problems.append(f"Of its entries, {bad_count:,} cannot be read.")
    if len(problems) > _MOST_PROBLEMS:
        problems[_MOST_PROBLEMS:] = [f"And {len(problems) - _MOST_PROBLEMS:,} more."]
    return Trace(
        pl.DataFrame(entries, ENTRY_COLUMNS, orient="row").sort("frame", maintain_order=True),
        decisions,
        sightings if index.get("units_first_seen") and not is_cut else None,
        units.tracer,
        problems,
    )


class _Reader:
    def __init__(self, index: dict[str, Any], beside: Beside) -> None:
        self._index, self._beside = index, beside
        self._bytes_left = _MOST_TRACE_BYTES
        self.items = Items()
        self.problems: list[str] = []

    def _parts(self, section: Any) -> list[Any]:
        """A section may be the name of a file, or such names by their first frames."""
        if isinstance(section, dict) and all(isinstance(name, str) for name in section.values()):
            return [self._file(name) for _, name in self.items.by_number(section)]
        return [self._file(section) if section and isinstance(section, str) else section]

    def _file(self, name: str) -> Any:
        try:
            if self._bytes_left <= 0:
                raise TraceError(f"is beyond the limit of {_MOST_TRACE_BYTES >> 20} MB for a trace")
            if not _PLAIN_NAME.fullmatch(name) or (data := self._beside(name)) is None:
                raise TraceError("is not in the trace's folder")
            self._bytes_left -= MOST_FILE_BYTES  # one that is refused has cost as much
            content = read_json(data)
        except (TraceError, ValueError) as error:
            self.problems.append(f"'{name[:80]}' {error}.")
            return None
        self._bytes_left += MOST_FILE_BYTES - content.size_bytes
        if content.is_cut:
            self.problems.append(f"'{name}' {_READ_IN_PART}")
        return content.value

    def by_frame(self, section: str, kind: str) -> Iterator[Entry]:
        for part in self._parts(self._index.get(section)):
            for frame, values in self.items.by_number(part):
                for key, value in self.items.each(values, lambda key, value: (key, value)):
                    yield Entry(frame, kind, None, text(key), text(value))

    def tasks(self) -> list[Entry | None]:
        """Each keeps its place in the list. Early versions give no frame."""

        def entry(task: Any) -> Entry:
            frame, decision = number(task.get("creation_frame", 0)), task.get("upc_id")
            owner, name = text(task["owner"]), text(task["name"])
            return Entry(frame, "task", owner, name, None, None, optional_number(decision))

        listed = self._index.get("tasks")
        tasks = listed if isinstance(listed, list) else []
        return [next(self.items.each([task], entry), None) for task in tasks]

    def logs(self) -> Iterator[Entry]:
        of_units = self.items.by_number(self._index.get("units_logs"))
        for unit, section in [(None, self._index.get("logs")), *of_units]:
            for part in self._parts(section):
                yield from self.items.each(part, partial(_log_entry, unit))

    def tree(self, units: Units) -> tuple[pl.DataFrame, list[Entry]]:
        """The decisions, and their orders if the tree is whole. Early versions name no units."""
        trees = self.items.each(self._index.get("trees"), lambda t: (t["name"], t["filename"]))
        files = [str(file) for name, file in trees if name == "gameupcs"]
        problem_count = len(self.problems)
        root = self._file(files[-1]) if files else None
        is_whole = len(self.problems) == problem_count
        rows, orders = [], []
        waiting: list[tuple[Any, int | None]] = [(root, None)] if root else []

        def read(node: Any, parent: int | None) -> None:
            children = node.get("children") or []
            # A node's id comes after its children, so a cut takes it from all that were open.
            waiting.extend((child, optional_number(node.get("id"))) for child in children)
            decision, frame, module = (
                number(node["id"]),
                number(node["frame"]),
                text(node["module"]),
            )
            # It begins with the node's own id, and may say no more.
            words = (text(node.get("description")) or "").removeprefix(f"u{decision}").strip(" ()")
            rows.append((decision, parent, frame, module, words or None))
            for chosen in () if children else node.get("distribution") or ():
                if chosen["proba"] == 1:
                    unit = number(chosen["id"])
                    name = units.name_at(unit, frame)
                    orders.append(Entry(frame, "order", module, name, words, unit, decision))

        while waiting:
            level, waiting[:] = list(waiting), []
            list(self.items.each(level, lambda pair: read(*pair)))
        decisions = pl.DataFrame(rows, DECISION_COLUMNS, orient="row").sort("decision")
        return decisions, orders if is_whole else []


def _changes(orders: Iterable[Entry]) -> Iterator[Entry]:
    """CherryPi gives a fighting unit the same order anew every three frames."""
    latest: dict[int | None, object] = {}
    for order in sorted(orders, key=lambda order: order.frame):
        if latest.get(order.unit) != (given := (order.module, order.key, order.value)):
            latest[order.unit] = given
            yield order


def _log_entry(unit: int | None, line: Any) -> Entry:
    """The module is the source file, without the folders of the author's computer."""
    file = re.split(r"[\\/]", text(line.get("file")) or "")[-1]
    level = _SEVERITIES.get(line.get("sev"), "info")
    return Entry(number(line["frame"]), "log", file or None, level, text(line["message"]), unit)
