"""The buttons that change things. A dashboard that only reads has none."""

from markupsafe import Markup

from comsat import queries
from comsat.dashboards.parts.cards import section
from comsat.dashboards.parts.markup import hidden_fields, html, joined, write_form
from comsat.dashboards.visit import Visit

_MOST_CHOICES = 2000


def write_button(visit: Visit, action: str, words: str, /, **fields: str) -> Markup | None:
    return write_form(action, words, **fields) if visit.can_write else None


def aliases_card(visit: Visit, name: str) -> Markup | None:
    if not visit.can_write or visit.is_planetwars:
        return None
    spellings = [
        html(
            "<div><bdi>{}</bdi> {}</div>",
            spelling,
            write_button(visit, "unalias", "Undo", spelling=spelling),
        )
        for spelling in queries.aliases(visit.db).filter(name=name)["spelling"]
    ]
    others = [other for other in visit.overview.players[:_MOST_CHOICES] if other != name]
    form = html(
        '<form method="post" action="/write/alias" class="wide">{}<input name="spelling"'
        ' list="names" required aria-label="Another name" placeholder="Another name">'
        '<datalist id="names">{}</datalist><button>Join</button></form>',
        hidden_fields({"name": name}),
        joined(html('<option value="{}">', other) for other in others),
    )
    return section("Also plays as", *spellings, form, note=f"Those names' games count as {name}'s.")
