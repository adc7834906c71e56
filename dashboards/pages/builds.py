"""A matchup's openings, one build in each bot's format, and two builds compared."""

from collections.abc import Sequence
from dataclasses import fields

from markupsafe import Markup

from comsat import queries
from comsat.analytics import Step, compare_builds, wilson_interval
from comsat.analytics.build_notation import posted_lines
from comsat.broodwar import format_time
from comsat.dashboards.cards import chart, section, side_by_side, tabs
from comsat.dashboards.downloads import FORMATS, OneBuild, build_file, load_build
from comsat.dashboards.figures.game import Army, timeline
from comsat.dashboards.markup import button, copy_button, html, joined, link, paragraph
from comsat.dashboards.tables import Column, Row, record_columns, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.books.ranking import BOOK_FRAMES

_UNTIL = format_time(BOOK_FRAMES)


def builds(visit: Visit) -> Page:
    matchup = visit.filters.get("matchup") or visit.overview.usual_matchup
    filters = visit.filters | {"matchup": matchup, "duels": True}
    records = queries.openings(visit.db, **filters)
    entries = queries.book(visit.db, **filters)

    def behind(row: Row, **facets: str) -> str:
        return visit.link("games", matchup=matchup, opening=row["opening"], **facets)

    choices = ((m, visit.link("builds", matchup=m), m == matchup) for m in visit.matchups)
    columns = [Column("opening", "Opening"), *record_columns(behind)]
    openings = table("openings", records, columns, page_rows=12)
    return Page(
        f"{matchup} builds",
        "The openings of the first race, and the best distinct builds as files for a bot.",
        [
            tabs("Matchup", choices),
            section(
                "The book",
                book_table(visit, entries),
                _zips(visit, matchup) if entries else None,
                _compare_form(visit, entries),
                note=f"Best first. Each is the first {_UNTIL} of a typical game.",
            ),
            section("Openings", openings) or paragraph("No game of this matchup shows an opening."),
        ],
    )


def book_table(
    visit: Visit, entries: Sequence[queries.BookEntry], **whose: str | None
) -> Markup | None:
    rows = []
    for entry in entries:
        where = {"game": entry.game_id, "slot": entry.slot}
        files = (
            button(
                visit.link("download", **where, format=key, until=_UNTIL),
                words,
                f"{entry.matchup}-{entry.rank:02}-{key}.json",
            )
            for key, words in FORMATS.items()
        )
        first = next(other for other in entries if other.matchup == entry.matchup)
        versus = (
            visit.link("compare", a=_key(entry), b=_key(first))
            if entry is not first and not whose
            else None
        )
        rows.append(
            {field.name: getattr(entry, field.name) for field in fields(entry)}
            | {
                "high": wilson_interval(entry.wins, entry.games - entry.unknown)[1],
                "draws": entry.games - entry.wins - entry.losses - entry.unknown,
                "page": visit.link("build", **where),
            }
            | {"files": joined(files, " "), "versus": versus and link(versus, "with the best")}
        )

    def behind(row: Row, **facets: str) -> str:
        group = {key: row[key] for key in ("matchup", "opening", "follow_up")}
        return visit.link("games", **whose, **group, **facets)

    columns = [
        *([Column("matchup", "Matchup")] if whose else []),
        Column("name", "Build", to=lambda row: row["page"]),
        *record_columns(behind),
        Column("files", "Download", "markup"),
        Column("versus", "Compare", "markup"),
    ]
    return table("builds", rows, columns, page_rows=12)


def _key(entry: queries.BookEntry) -> str:
    return f"{entry.game_id}-{entry.slot}"


def _zips(visit: Visit, matchup: str) -> Markup | None:
    only = matchup if visit.link.static and "matchup" in visit.link.filters else None
    zips = (
        button(
            visit.link("book", matchup=only, race=matchup[0], format=key),
            words,
            f"book-{matchup[0]}-{key}.zip",
        )
        for key, words in FORMATS.items()
    )
    return paragraph(html("This race's whole book as a zip: {}", joined(zips, " ")))


def _compare_form(visit: Visit, entries: Sequence[queries.BookEntry]) -> Markup | None:
    if visit.link.static or len(entries) < 2:
        return None
    menus = [
        joined(
            html('<option value="{}">{}</option>', _key(e), e.name)
            for e in (*entries[at:], *entries[:at])
        )
        for at in (0, 1)
    ]
    return html(
        '<form action="/compare"><label>Compare <select name="a">{}</select></label>'
        '<label>with <select name="b">{}</select></label><button>Compare</button></form>',
        *menus,
    )


def steps_table(steps: Sequence[Step], page_rows: int = 25) -> Markup | None:
    rows = [line._asdict() for line in posted_lines(steps)]
    columns = [
        Column("supply", "Supply"),
        Column("frame", "Time", "time"),
        Column("words", "Started"),
    ]
    return table("build-order", rows, columns, page_rows=page_rows)


def _source(visit: Visit, one: OneBuild) -> Markup:
    return html(
        "{} in {}",
        link(visit.link("player", name=one.player), one.player),
        link(visit.link("game", game=one.game_id), f"game {one.game_id}"),
    )


def build(visit: Visit) -> Page:
    one = load_build(visit.db, visit.need("game"), visit.number("slot"), BOOK_FRAMES)
    files = []
    for key, words in FORMATS.items():
        text, changes = build_file(one, key)
        address = visit.link("download", game=one.game_id, slot=one.slot, format=key, until=_UNTIL)
        actions = joined(
            [copy_button(text), button(address, "Download", f"{one.game_id}-{key}.json")], " "
        )
        shown = html('<pre tabindex="0">{}</pre>', text)
        note = "Changed so that it plays: " + " ".join(changes) if changes else ""
        files.append(section(words, paragraph(actions), shown, note=note))
    return Page(
        one.name,
        html("The first {} of {}.", _UNTIL, _source(visit, one)),
        [
            side_by_side(
                section("Build order", steps_table(one.steps, 60)),
                html('<div class="stack">{}</div>', joined(files)),
            )
        ],
        filterable=False,
    )


def compare(visit: Visit) -> Page:
    pair = []
    for game_id, _, slot in (visit.need(side).rpartition("-") for side in "ab"):
        if not (slot.isascii() and slot.isdecimal() and len(slot) < 3):
            raise queries.QueryError("A build is named by its game and slot, as in abcd1234-0.")
        pair.append(load_build(visit.db, game_id, int(slot), None))
    starts = [[(s.item, s.frame) for s in one.steps if s.cancel_frame is None] for one in pair]
    rows = [
        p._asdict()
        | {
            "name": p.item.label + f" {p.number}" * (p.number > 1),
            "difference": _difference(p.frame, p.reference_frame),
        }
        for p in compare_builds(starts[0], starts[1], BOOK_FRAMES)
        if p.item.kind != "unit" or (p.number == 1 and "worker" not in p.item.traits)
    ]
    names = [one.name + f" ({one.player})" * (pair[0].name == pair[1].name) for one in pair]
    armies = [Army(name, one.steps) for name, one in zip(names, pair, strict=True)]
    columns = [
        Column("name", "Started"),
        Column("frame", names[0], "time"),
        Column("reference_frame", names[1], "time"),
        Column("difference", "Difference"),
    ]
    return Page(
        f"{pair[0].name} and {pair[1].name}",
        html("{} beside {}.", *(_source(visit, one) for one in pair)),
        [
            section(
                "Timeline",
                chart(timeline(armies, BOOK_FRAMES), "When each first starts each thing"),
            ),
            section(
                "Step by step",
                table("comparison", rows, columns, page_rows=60),
                note=f"Buildings, research and the first of each unit, up to {_UNTIL}.",
            ),
        ],
        filterable=False,
    )


def _difference(frame: int | None, other_frame: int | None) -> str:
    if frame is None or other_frame is None:
        return "only in the second" if frame is None else "only in the first"
    gap = format_time(abs(frame - other_frame))
    return (
        "level" if gap == "0:00" else f"first {gap} {'earlier' if frame < other_frame else 'later'}"
    )
