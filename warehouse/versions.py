"""The version of each analysis, by which ingest renews only what is stale.

When the same input would give other rows, set that analysis to one more than the highest version
here. All count on one scale, so a source's `analysis_version` tells which have changed since.
"""

from comsat.warehouse.formats import PLANET_WARS, TRACE

VERSIONS = {
    "parsing": 3,  # a replay's header, map, chat and commands
    "summary": 3,  # teams, results and APM
    "builds": 5,  # steps and orders
    "plans": 5,  # with gas timings and steals
    "story": 7,  # terrain, fights, events, states and playback
    "habits": 7,  # how each player uses keys and mouse
    "mechanics": 9,  # the saver, hotkeys, multitasking, alliances and the armies' mix
    "records": 6,  # all that is read from bots' records and from results
    "traces": 10,
    "planetwars": 8,
    # These two are renewed from stored rows, so they need no file.
    "openings": 5,
    "matching": 6,
}
_OF_REPLAYS = ("parsing", "summary", "builds", "plans", "story", "habits", "mechanics")
_OF_FORMATS = {TRACE: "traces", PLANET_WARS: "planetwars"}  # the rest are records

UNRECORDED = 2  # what the last two have in a warehouse that does not say
RETRY = 0  # for a failure that may not be the file's, so that the next ingest tries again


def source_version(source_format: str | None) -> int:
    """What a source that is read today gets. Any change may help one that could not be read."""
    of_replays = max(VERSIONS[name] for name in _OF_REPLAYS)
    if source_format is None:
        return max(of_replays, *(VERSIONS[name] for name in ("records", *_OF_FORMATS.values())))
    if source_format == "replay":
        return of_replays
    return VERSIONS[_OF_FORMATS.get(source_format, "records")]
