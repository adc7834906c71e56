"""Why a question has no answer."""

from comsat.broodwar import ComsatError


class QueryError(ComsatError):
    """The question names something that is not there, or is not valid SQL."""
