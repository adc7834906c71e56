"""Why a file gave no replay."""

from comsat.broodwar import ComsatError


class ReplayError(ComsatError):
    """Nothing could be read. Damage that leaves something to read is a warning instead."""


class NotAReplayError(ReplayError):
    """The file is something else, and the message says what."""


class DamagedReplayError(ReplayError):
    """The file begins as a replay, but not even its header survives."""
