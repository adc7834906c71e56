"""Small pieces of pages. Whatever is not `Markup` is escaped, so a name stays text."""

from collections.abc import Iterable
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from comsat.broodwar import format_time

Text = Markup | str
Figure = dict[str, Any]


def html(template: str, /, *values: object) -> Markup:
    """`template` is always our own."""
    return Markup(template).format(*values)


def joined(parts: Iterable[Text | None], between: str = "") -> Markup:
    return Markup(between).join(part for part in parts if part)


def link(address: str, text: Text) -> Markup:
    return html('<a href="{}">{}</a>', address, text)


def button(address: str, text: str, file_name: str = "") -> Markup:
    return html('<a class="button" href="{}" download="{}">{}</a>', address, file_name, text)


def quiet(text: Text) -> Markup:
    return html('<span class="quiet">{}</span>', text)


def paragraph(text: Text | None) -> Markup | None:
    return html("<p>{}</p>", text) if text else None


def clock(frame: int) -> Markup:
    return Markup(
        f'<span title="frame {frame:d}">{"-" * (frame < 0)}{format_time(abs(frame))}</span>'
    )


def percent(rate: float) -> str:
    """995 wins in 1,000 are not 100%."""
    whole = f"{rate:.0%}"
    return f"{rate:.1%}" if whole in ("0%", "100%") and 0.001 <= rate <= 0.999 else whole


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def result_badge(result: str) -> Markup:
    return html('<span class="badge {0}">{0}</span>', result)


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
    return (
        figure
        and html(
            '<div class="scroll"><div class="chart" role="img" aria-label="{}" style="height: {}px;'
            ' min-width: {}px"><script type="application/json">{}</script></div></div>',
            description,
            figure["layout"]["height"],
            figure.pop("least_width", 0),
            htmlsafe_json_dumps(figure),
        )
    ) or None


def copy_button(text: str) -> Markup:
    return html('<button type="button" class="small" data-copy="{}">Copy</button>', text)
