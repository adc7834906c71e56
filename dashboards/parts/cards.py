"""The blocks that a page is made of. Each is nothing if it has no content."""

from collections.abc import Iterable

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from comsat.dashboards.parts.markup import Figure, Text, html, joined


def section(title: Text, *body: Text | None, note: Text = "") -> Markup | None:
    """Nothing, if it has no body: a page shows only what is known."""
    if not any(body):
        return None
    hint = html('<p class="note">{}</p>', note) if note else ""
    return html('<section class="card"><h2>{}</h2>{}{}</section>', title, hint, joined(body))


def side_by_side(*sections: Markup | None) -> Markup | None:
    return html('<div class="columns">{}</div>', joined(sections)) if any(sections) else None


def tile(label: str, value: Text, detail: Text = "") -> Markup:
    return html('<div class="tile"><h2>{}</h2><b>{}</b><p>{}</p></div>', label, value, detail)


def tiles(*some: Markup | None) -> Markup | None:
    return html('<div class="tiles">{}</div>', joined(some)) if any(some) else None


def tabs(label: str, choices: Iterable[tuple[str, str, bool]]) -> Markup:
    """Each choice is its text, its address, and whether it is the present one."""
    if len(choices := list(choices)) < 2:
        return Markup()
    links = (
        html('<a href="{}" aria-current="{}">{}</a>', address, str(here).lower(), text)
        for text, address, here in choices
    )
    return html('<nav class="tabs" aria-label="{}">{}</nav>', label, joined(links))


def chart(figure: Figure | None, description: str) -> Markup | None:
    if not figure:
        return None
    return html(
        '<div class="scroll"><div class="chart" role="img" aria-label="{}" style="height: {}px">'
        '<script type="application/json">{}</script></div></div>',
        description,
        figure["layout"]["height"],
        htmlsafe_json_dumps(figure),
    )
