"""The pages, and the server that shows them."""

from comsat.dashboards.pages import create_app
from comsat.dashboards.server import serve

__all__ = ["create_app", "serve"]
