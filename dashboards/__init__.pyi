from .app import create_app
from .notebook import (
    army_figure,
    comparison_figure,
    game_figure,
    mixture_figure,
    opponents_figure,
    plans_figure,
    threats_figure,
    win_rate_figure,
)
from .server import serve
from .site.export import export_site

__all__ = [
    "army_figure",
    "comparison_figure",
    "create_app",
    "export_site",
    "game_figure",
    "mixture_figure",
    "opponents_figure",
    "plans_figure",
    "serve",
    "threats_figure",
    "win_rate_figure",
]
