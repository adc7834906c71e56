import json

from comsat.parsers import parse_builds


def opening(race, lines):
    """A build from Steamhammer's lines, set apart by commas."""
    return parse_builds(json.dumps({"Race": race, "OpeningBuildOrder": lines.split(", ")}))[0]
