"""Tables that are too long to send whole. The server sorts and pages those."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import polars as pl
from markupsafe import Markup

from comsat.broodwar import ComsatError
from comsat.dashboards.parts.markup import button, html, joined
from comsat.dashboards.parts.tables import NUMERIC_KINDS, Column, Heading, table
from comsat.dashboards.visit import Visit

MOST_ROWS = 1000  # that the browser is left to sort
PAGE_ROWS = 50


@dataclass(frozen=True, slots=True)
class Pager:
    """The part of a table that the address asks for. `question` is the API's for all its rows."""

    visit: Visit
    route: str
    question: str
    sortable: Collection[str]

    @property
    def start(self) -> int:
        return self.visit.number("from", 0)

    @property
    def key(self) -> str | None:
        if (key := self.visit.get("sort")) and key not in self.sortable:
            raise ComsatError(f"This table sorts by {', '.join(self.sortable)}.")
        return key

    @property
    def descending(self) -> bool:
        return self.visit.get("order") == "descending"

    def table(
        self, name: str, shown: pl.DataFrame, columns: Sequence[Column], total: int, **csv: object
    ) -> Markup | None:
        start = self.start
        if start >= total:
            raise ComsatError(f"There are only {total:,} rows.")
        steps = (
            html('<a class="button" href="{}">{}</a>', self._address(self.route, at), words)
            for at, words, exists in (
                (max(start - PAGE_ROWS, 0), "Previous", start > 0),
                (start + PAGE_ROWS, "Next", start + PAGE_ROWS < total),
            )
            if exists
        )
        everything = self._address(f"api/{self.question}", None, format="csv", **csv)
        span = html("<span>{}</span>", f"{start + 1:,}–{start + shown.height:,} of {total:,}")
        footer = joined([span, *steps, button(everything, "CSV", f"{name}.csv")])
        headings = {c.key: self._heading(c) for c in columns if c.key in self.sortable}
        return table(name, shown, columns, page_rows=PAGE_ROWS, served=(headings, footer))

    def _heading(self, column: Column) -> Heading:
        is_sorted = column.key == self.key
        descending = not self.descending if is_sorted else column.kind in NUMERIC_KINDS
        order = "descending" if descending else "ascending"
        now = "descending" if self.descending else "ascending"
        address = self._address(self.route, None, sort=column.key, order=order)
        return Heading(address, now if is_sorted else None)

    def _address(self, route: str, start: int | None, **changed: object) -> str:
        return self.visit.link(route, **{**self.visit.parameters, "from": start or None, **changed})


def long_table(
    visit: Visit,
    route: str,
    question: str,
    name: str,
    rows: pl.DataFrame,
    columns: Sequence[Column],
    page_rows: int = PAGE_ROWS,
    **order: str,
) -> Markup | None:
    """A table of any length. `order` has the parameters that put the API's rows in this order."""
    if visit.link.static or rows.height <= MOST_ROWS:
        return table(name, rows, columns, page_rows=page_rows)
    pager = Pager(visit, route, question, [c.key for c in columns])
    rows = in_asked_order(visit, rows) if pager.key else rows
    # Columns would come and go from page to page if each went by its own rows.
    told = [column for column in columns if _tells(column, rows[column.key])]
    shown = rows.slice(pager.start, PAGE_ROWS)
    return pager.table(name, shown, told, rows.height, **({} if pager.key else order))


def _tells(column: Column, values: pl.Series) -> bool:
    if column.kind == "played":
        return True
    if column.usual:
        return not values.drop_nulls().is_in(column.usual).all()
    return bool(values.sum() if column.kind == "extra" else values.count())


def in_asked_order(visit: Visit, rows: pl.DataFrame) -> pl.DataFrame:
    if (key := visit.get("sort") or "") not in rows.columns or rows[key].dtype.is_nested():
        return rows
    by = pl.col(key).str.to_lowercase() if rows[key].dtype == pl.String else pl.col(key)
    descending = visit.get("order") == "descending"
    return rows.sort(by, descending=descending, nulls_last=True, maintain_order=True)
