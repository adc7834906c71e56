"""Tables. The page's script sorts and pages them, and saves their plain values as CSV."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, Literal, NamedTuple

import polars as pl
from markupsafe import Markup

from comsat.broodwar.items import label_of
from comsat.broodwar.serialising import as_text, percent
from comsat.dashboards.parts.markup import clock, html, link, write_form

Row = Mapping[str, Any]
Address = Callable[[Row], str | None]


class Column(NamedTuple):
    """`kind` is a key of `_SHOW`. `to` gives the address that a row's cell leads to.

    Values that are `usual` are shown as a dash, so that the others stand out. `need` says which
    columns give way on a narrow screen: `minor` ones first, and `main` ones never. `order` is the
    key of a number to sort by, for text that has an order of its own.
    """

    key: str
    heading: str
    kind: str = "text"
    to: Address | None = None
    usual: tuple[str, ...] = ()
    need: Literal["main", "minor"] | None = None
    order: str | None = None


class Heading(NamedTuple):
    """The address that sorts a table by this column, and the `order` that it is in now, if any."""

    address: str
    order: str | None


NUMERIC_KINDS = ("count", "extra", "rating", "rate", "share", "meter", "time", "gap")
_NEEDS = dict.fromkeys(("meter", "share", "badge", "path"), "main") | {"extra": "minor"}
_SHORT_LETTERS, _LONGEST_NAME = 16, 24


def _percent(rate: float) -> str:
    return escape(percent(rate))


def _gap(seconds: int) -> str:
    minutes, rest = divmod(abs(seconds), 60)
    return f"{minutes}:{rest:02} {'earlier' if seconds < 0 else 'later'}" if seconds else "level"


def _meter(rate: float, row: Row) -> str:
    """A win rate, with its interval drawn beside it."""
    low, high = row["low"], row["high"]
    return (
        f'<span class="meter {"ahead" if rate >= 0.5 else "behind"}"'
        f' title="95% interval {_percent(low)} to {_percent(high)}"><b>{_percent(rate)}</b><span>'
        f'<i style="left: {low:.1%}; right: {1 - high:.1%}"></i><u style="left: {rate:.1%}"></u>'
        "</span></span>"
    )


def _share(share: float, _: Row) -> str:
    bar = f'<span><i style="width: {share:.1%}"></i></span>'
    return f'<span class="share"><b>{_percent(share)}</b>{bar}</span>'


def _forget_button(path: str, row: Row) -> str:
    is_replaced = row["status"] == "replaced"
    question = "Take this file and its games out of the warehouse? " + (
        "This version is no longer on the disk, and would be lost."
        if is_replaced
        else "The file itself stays."
    )
    fields = {"path": path, "source": row["source_id"] or "", "status": row["status"]}
    return write_form("forget", "Forget", question, **fields)


_SHOW: dict[str, Callable[[Any, Row], str]] = {
    "text": lambda value, _: escape(str(value)),
    "prose": lambda value, _: escape(str(value)),
    "path": lambda _, row: escape(row["within"]),
    "id": lambda value, _: "",  # for the CSV and the script alone
    "item": lambda value, _: escape(label_of(value)),
    "count": lambda value, _: f"{value:,}",
    "extra": lambda value, _: f"{value:,}",  # a count that is shown only if any row has one
    "rating": lambda value, row: f"{value} <small>±{row['rating_high'] - value}</small>",
    "rate": lambda value, _: _percent(value),
    "share": _share,
    "meter": _meter,
    "time": lambda frame, _: clock(frame),
    "gap": lambda seconds, _: _gap(seconds),
    "date": lambda value, _: f"{value:%Y-%m-%d} <small>{value:%H:%M}</small>",
    "played": lambda value, row: _SHOW["date"](value, row) if value else "undated",
    "badge": lambda value, _: f'<span class="badge {escape(value)}">{escape(value)}</span>',
    "forget": _forget_button,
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
    A row stands out if it has words under `marked`.
    """
    records = rows.to_dicts() if isinstance(rows, pl.DataFrame) else rows
    shown = [c for c in columns if served or any(_tells(c, row.get(c.key)) for row in records)]
    if not shown:
        return None
    headings, footer = served or ({}, None)
    head = "".join(_heading(column, headings.get(column.key)) for column in shown)
    body = "".join(
        f"<tr{_facets(row, facets)}{_mark(row)}{' hidden' * (at >= page_rows)}>"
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
        '<th scope="col" class="{}" data-key="{}" data-need="{}"{}>{}</th>',
        column.kind,
        column.key,
        column.need or _NEEDS.get(column.kind, ""),
        html(' aria-sort="{}"', sorting.order) if sorting and sorting.order else "",
        link(sorting.address, column.heading) if sorting else column.heading,
    )


def _tells(column: Column, value: object) -> bool:
    if column.kind == "played":  # it holds the link to the game
        return True
    return bool(value) if column.kind == "extra" else value not in (None, *column.usual)


def _mark(row: Row) -> str:
    return f' class="marked" title="{escape(row["marked"])}"' if row.get("marked") else ""


def _facets(row: Row, facets: Sequence[str]) -> str:
    known = {name: row[name] for name in facets if row[name] is not None}
    quoted = escape(json.dumps(known), quote=False).replace("'", "&#39;")
    return f" data-facets='{quoted}'" if known else ""


def _cell(column: Column, row: Row) -> str:
    kind, to, value = column.kind, column.to, row.get(column.key)
    if (value is None and kind != "played") or value in column.usual:
        return f'<td class="{kind} quiet" data-value="{escape(value or "")}">–</td>'
    shown = str(_SHOW[kind](value, row))
    if value != 0 or kind not in ("count", "extra"):
        address = to and to(row)
        shown = f'<a href="{escape(address)}">{shown}</a>' if address else shown
    order = f' data-order="{row[column.order]}"' if column.order else ""
    if kind == "text":
        return f"<td{_wrapping(str(value))}{order}>{shown}</td>"
    plain = "" if kind == "markup" else f' data-value="{escape(as_text(value))}"'
    return f'<td class="{kind}"{plain}{order}>{shown}</td>'


def _wrapping(text: str) -> str:
    """Long text may take several lines, but a name of ordinary length is never broken."""
    if len(text) <= _SHORT_LETTERS:
        return ""
    is_unbroken = any(len(word) > _LONGEST_NAME for word in text.split())
    return f' class="{"prose" if is_unbroken else "long"}"'


def record_columns(games: Callable[..., str | None]) -> list[Column]:
    """Games, wins, losses and the rate. `games` takes a row and a `result`, and gives a list."""
    return [
        Column("games", "Games", "count", games),
        Column("wins", "Won", "count", lambda row: games(row, result="win"), need="minor"),
        Column("losses", "Lost", "count", lambda row: games(row, result="loss"), need="minor"),
        Column("draws", "Drawn", "extra", lambda row: games(row, result="draw")),
        Column("unknown", "Unknown", "extra", lambda row: games(row, result="unknown")),
        Column("win_rate", "Win rate", "meter", games),
    ]
