"""Builds as JSON in the style of KasoBot. `kasobot.schema.json` describes what is written."""

import json
from typing import Any

from comsat.broodwar import ComsatError, Kind, item_named
from comsat.parsers.builds.build import Build, BuildFileError, BuildItem, with_levels

# KasoBot's files have 2 for a building. The other codes are Comsat's.
TYPE_CODES = {Kind.UNIT: 1, Kind.BUILDING: 2, Kind.TECH: 3, Kind.UPGRADE: 4}

_NOT_GIVEN = 200
_MAX_NUMBER = 10**7


def kasobot_json(build: Build) -> str:
    """The file for a build whose items have frames, one item a line."""
    lines = []
    for item, _, _, frame, supply in build.items:
        if frame is None:
            raise BuildFileError(
                f"{item.label} in '{build.name}' has no frame, which KasoBot's format needs."
            )
        # 199 halves show as 100 too, and 200 would read as not given.
        halves = _NOT_GIVEN if supply is None else 2 * supply - (2 * supply == _NOT_GIVEN)
        fields = {
            "name": item.name,
            "id": item.id,
            "type": TYPE_CODES[item.kind],
            "supply": halves,
            "frame": frame,
        }
        lines.append(f"  {json.dumps(fields)}")
    return '{"items": [\n' + ",\n".join(lines) + "\n]}\n"


def parse_kasobot(items: Any, name: str) -> Build:
    """Ids overlap between units and research, so an item is known by its name alone."""
    if not isinstance(items, list) or not items:
        raise BuildFileError('Its "items" must be a list of at least one item.')
    entries = []
    for number, fields in enumerate(items, 1):
        try:
            entries.append(_item(fields))
        except ComsatError as error:
            raise BuildFileError(f"Item {number}: {error}") from None
    warnings = [
        f'Item {number} should have "{key}": {json.dumps(value)}.'
        for number, (fields, (item, *_)) in enumerate(zip(items, entries, strict=True), 1)
        for key, value in (("name", item.name), ("id", item.id))
        if fields.get(key) != value
    ]
    entries.sort(key=lambda entry: entry.frame or 0)  # KasoBot's own files are in no order
    return Build(name, entries[0].item.race, with_levels(entries), tuple(warnings))


def _item(fields: Any) -> BuildItem:
    if not isinstance(fields, dict) or not isinstance(fields.get("name"), str):
        raise ComsatError('It has no "name".')
    frame, halves = _number(fields, "frame"), _number(fields, "supply")
    if frame is None:
        raise ComsatError('It has no "frame".')
    supply = None if halves in (None, _NOT_GIVEN) else (int(halves or 0) + 1) // 2
    return BuildItem(item_named(fields["name"]), frame=frame, supply=supply)


def _number(fields: dict[str, Any], key: str) -> int | None:
    value = fields.get(key)
    if value is None:
        return None
    if isinstance(value, str) and value.strip().isdecimal():
        value = float(value)
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or not 0 <= value <= _MAX_NUMBER
    ):
        raise ComsatError(
            f'Its "{key}" must be a number from 0 to {_MAX_NUMBER:,}, not {json.dumps(value)[:40]}.'
        )
    return round(value)
