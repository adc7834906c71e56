"""Small pieces of pages. Whatever is not `Markup` is escaped, so a name stays text."""

from collections.abc import Iterable, Mapping
from typing import Any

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


def problem(text: Text) -> Markup:
    return html('<p class="problem" role="alert">{}</p>', text)


def hidden_fields(values: Mapping[str, str]) -> Markup:
    """What a form passes on, such as the filters."""
    return joined(html('<input type="hidden" name="{}" value="{}">', *p) for p in values.items())


def result_badge(result: str) -> Markup:
    return html('<span class="badge {0}">{0}</span>', result)


def copy_button(text: str) -> Markup:
    return html('<button type="button" class="small" data-copy="{}">Copy</button>', text)


def write_form(action: str, words: str, question: str = "", /, **fields: str) -> Markup:
    """A button that writing.js sends, once the user has confirmed any `question`."""
    return html(
        '<form method="post" action="/write/{}" data-ask="{}">{}<button class="small">{}</button>'
        "</form>",
        *(action, question, hidden_fields(fields), words),
    )
