"""A win table as a grid, in which each cell leads to its games."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from comsat.analytics import WinTable
from comsat.broodwar.serialising import percent
from comsat.dashboards.parts.markup import html, joined

_FEWEST_FOR_A_RATE = 20
_MOST_IN_HALF_A_PAGE = 7
_LEVEL_LETTERS = 56  # that fit across half a page


def crosstable(table: WinTable, order: Sequence[int], to: Callable[[str, str], str]) -> Markup:
    """The rows' results in that order. A cell of few games is paler."""
    assert table.wins is not None
    assert table.games is not None
    across = order if table.mirrored else range(len(table.columns))
    lines = []
    for row in order:
        ours = table.rows[row]
        cells = (
            _cell(ours, table.columns[at], table.wins[row, at], table.games[row, at], to)
            for at in across
        )
        lines.append(html('<tr><th scope="row">{}</th>{}</tr>', ours, joined(cells)))
    longest = max(len(word) for name in table.columns for word in name.split(" "))
    return html(
        '<div class="scroll" tabindex="0"><table class="crosstable{}{}">'
        "<thead><tr><td></td>{}</tr></thead><tbody>{}</tbody></table></div>",
        " wide" * (len(across) > _MOST_IN_HALF_A_PAGE),
        " upright" * (longest * len(across) > _LEVEL_LETTERS),
        joined(html('<th scope="col"><span>{}</span></th>', table.columns[at]) for at in across),
        joined(lines),
    )


def _cell(
    ours: str, theirs: str, wins: float, games: float, to: Callable[[str, str], str]
) -> Markup:
    if not games:
        return Markup("<td></td>")
    score = "–".join(f"{count:,.1f}".removesuffix(".0") for count in (wins, games - wins))
    lead = 2 * (wins + 1) / (games + 2) - 1
    return html(
        '<td class="{}" style="--lead: {}"><a href="{}" title="{}">{}</a></td>',
        "ahead" if lead >= 0 else "behind",
        f"{abs(lead):.2f}",
        to(ours, theirs),
        f"{ours} {score} {theirs}",
        percent(wins / games) if games >= _FEWEST_FOR_A_RATE else score,
    )
