"""The version of each analysis, by which ingest renews only what is stale.

When the same input would give other rows, set that analysis to one more than the highest version
here. All count on one scale, so a source's `analysis_version` tells which have changed since.
"""

VERSIONS = {
    "parsing": 3,  # a replay's header, map, chat and commands
    "summary": 3,  # teams, results and APM
    "builds": 5,  # steps and orders
    "plans": 5,  # with gas timings and steals
    "story": 7,  # terrain, fights, events, states and playback
    "habits": 7,  # how each player uses keys and mouse
    "records": 6,  # all that is read from bots' records and from results
    # These two are renewed from stored rows, so they need no file.
    "openings": 5,
    "matching": 6,
}
_OF_REPLAYS = ("parsing", "summary", "builds", "plans", "story", "habits")

UNRECORDED = 2  # what the last two have in a warehouse that does not say
RETRY = 0  # for a failure that may not be the file's, so that the next ingest tries again


def source_version(source_format: str | None) -> int:
    """What a source that is read today gets. Any change may help one that could not be read."""
    of_replays = max(VERSIONS[name] for name in _OF_REPLAYS)
    if source_format is None:
        return max(of_replays, VERSIONS["records"])
    return of_replays if source_format == "replay" else VERSIONS["records"]
