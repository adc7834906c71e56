"""The pages, served or written to a folder."""

from comsat.dashboards.app import create_app
from comsat.dashboards.export import export_site
from comsat.dashboards.server import serve

__all__ = ["create_app", "export_site", "serve"]
