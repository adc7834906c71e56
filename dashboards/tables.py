"""Tables. The page's script sorts and pages them, and saves their plain values as CSV."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import polars as pl
from markupsafe import Markup

from comsat.broodwar.items import label_of
from comsat.broodwar.serialising import as_text
from comsat.dashboards.markup import clock, html, link, percent

Row = Mapping[str, Any]
Address = Callable[[Row], str | None]


class Column(NamedTuple):
    """`kind` is a key of `_SHOW`. `to` gives the address that a row's cell leads to.

    Values that are `usual` are shown as a dash, so that the others stand out.
    """

    key: str
    heading: str
    kind: str = "text"
    to: Address | None = None
    usual: tuple[str, ...] = ()


class Heading(NamedTuple):
    """The address that sorts a table by this column, and the `order` that it is in now, if any."""

    address: str
    order: str | None


NUMERIC_KINDS = ("count", "extra", "rating", "rate", "share", "meter", "time")


def _meter(rate: float, row: Row) -> str:
    """A win rate, with its interval drawn beside it."""
    low, high = row["low"], row["high"]
    return (
        f'<span class="meter {"ahead" if rate >= 0.5 else "behind"}"'
        f' title="95% interval {low:.0%} to {high:.0%}"><b>{percent(rate)}</b><span>'
        f'<i style="left: {low:.1%}; right: {1 - high:.1%}"></i><u style="left: {rate:.1%}"></u>'
        "</span></span>"
    )


_SHOW: dict[str, Callable[[Any, Row], str]] = {
    "text": lambda value, _: escape(str(value)),
    "prose": lambda value, _: escape(str(value)),
    "path": lambda _, row: escape(row["within"]),
    "clipped": lambda value, _: f'<span title="{escape(value)}">{escape(value)}</span>',
    "item": lambda value, _: escape(label_of(value)),
    "count": lambda value, _: f"{value:,}",
    "extra": lambda value, _: f"{value:,}",  # a count that is shown only if any row has one
    "rating": lambda value, row: f"{value} <small>±{row['rating_high'] - value}</small>",
    "rate": lambda value, _: f"{value:.0%}",
    "share": lambda v, _: (
        f'<span class="share"><b>{v:.0%}</b><span><i style="width: {v:.1%}"></i></span></span>'
    ),
    "meter": _meter,
    "time": lambda frame, _: clock(frame),
    "date": lambda value, _: f"{value:%Y-%m-%d %H:%M}",
    "badge": lambda value, _: f'<span class="badge {escape(value)}">{escape(value)}</span>',
    "markup": lambda value, _: Markup.escape(value),
}


def table(
    name: str,
    rows: pl.DataFrame | Sequence[Row],
    columns: Iterable[Column],
    *,
    page_rows: int = 15,
    facets: Sequence[str] = (),
    served: tuple[Mapping[str, Heading], Markup] | None = None,
) -> Markup | None:
    """Columns that no row has a value for are left out, and so is a table without rows.

    If the rows are one page of many, `served` has the headings and the footer that lead to others.
    """
    records = rows.to_dicts() if isinstance(rows, pl.DataFrame) else rows
    shown = [c for c in columns if served or any(_tells(c, row.get(c.key)) for row in records)]
    if not shown:
        return None
    headings, footer = served or ({}, None)
    head = "".join(_heading(column, headings.get(column.key)) for column in shown)
    body = "".join(
        f"<tr{_facets(row, facets)}{' hidden' * (at >= page_rows)}>"
        + "".join(_cell(column, row) for column in shown)
        + "</tr>\n"
        for at, row in enumerate(records)
    )
    return html(
        '<div class="table" data-name="{}" data-rows="{}"><div class="scroll" tabindex="0"><table>'
        "<thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>{}</div>",
        *(name, page_rows, Markup(head), Markup(body)),
        html("<footer>{}</footer>", footer) if footer else "",
    )


def _heading(column: Column, sorting: Heading | None) -> Markup:
    return html(
        '<th scope="col" class="{}" data-key="{}"{}>{}</th>',
        column.kind,
        column.key,
        html(' aria-sort="{}"', sorting.order) if sorting and sorting.order else "",
        link(sorting.address, column.heading) if sorting else column.heading,
    )


def _tells(column: Column, value: object) -> bool:
    return bool(value) if column.kind == "extra" else value not in (None, *column.usual)


def _facets(row: Row, facets: Sequence[str]) -> str:
    known = {name: row[name] for name in facets if row[name] is not None}
    quoted = escape(json.dumps(known), quote=False).replace("'", "&#39;")
    return f" data-facets='{quoted}'" if known else ""


def _cell(column: Column, row: Row) -> str:
    key, _, kind, to, usual = column
    if (value := row.get(key)) is None or value in usual:
        return f'<td class="{kind} quiet" data-value="{escape(value or "")}">–</td>'
    shown = str(_SHOW[kind](value, row))
    if value != 0 or kind not in ("count", "extra"):
        address = to and to(row)
        shown = f'<a href="{escape(address)}">{shown}</a>' if address else shown
    if kind == "text":
        return f"<td>{shown}</td>"
    plain = "" if kind == "markup" else f' data-value="{escape(as_text(value))}"'
    return f'<td class="{kind}"{plain}>{shown}</td>'


def record_columns(games: Callable[..., str | None]) -> list[Column]:
    """Games, wins, losses and the rate. `games` takes a row and a `result`, and gives a list."""
    return [
        Column("games", "Games", "count", games),
        Column("wins", "Won", "count", lambda row: games(row, result="win")),
        Column("losses", "Lost", "count", lambda row: games(row, result="loss")),
        Column("draws", "Drawn", "extra", lambda row: games(row, result="draw")),
        Column("unknown", "Unknown", "extra", lambda row: games(row, result="unknown")),
        Column("win_rate", "Win rate", "meter", games),
    ]
