"""Build orders as JSON in the style of KasoBot."""

import json
from collections.abc import Iterable

from comsat.analytics.step import Step
from comsat.broodwar import Kind

# KasoBot's files have 2 for a building. The other codes are Comsat's.
TYPE_CODES = {Kind.UNIT: 1, Kind.BUILDING: 2, Kind.TECH: 3, Kind.UPGRADE: 4}


def kasobot_json(steps: Iterable[Step]) -> str:
    """The file, one step a line."""
    lines = [
        json.dumps(
            {
                "name": item.name,
                "id": item.id,
                "type": TYPE_CODES[item.kind],
                "supply": 2 * supply,
                "frame": frame,
            }
        )
        for item, frame, supply, *_ in (step for step in steps if step.cancel_frame is None)
    ]
    return '{"items": [\n' + ",\n".join(f"  {line}" for line in lines) + "\n]}\n"
