"""`comsat mcp`."""

from importlib.util import find_spec

from comsat.broodwar import ComsatError
from comsat.cli.common.options import DEFAULT_DB, Db


def mcp(db: Db = DEFAULT_DB) -> None:
    """Let an assistant ask the warehouse, by the Model Context Protocol. It can only read.

    Example: comsat mcp --db C:/bots/comsat.duckdb
    """
    if not find_spec("mcp"):
        raise ComsatError('This needs the MCP library. Install it with: pip install ".[mcp]"')
    from comsat.dashboards.api.mcp_server import serve_mcp
    from comsat.warehouse import connect

    with connect(db):  # fail now, and not on the first question
        pass
    serve_mcp(db)
