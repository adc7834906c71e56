"""A matchup's book and openings, and one build in each bot's format."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import starmap

from markupsafe import Markup

from comsat import queries
from comsat.analytics import Step, wilson_interval
from comsat.analytics.books.soundness import BOOK_FRAMES
from comsat.analytics.build_notation import posted_lines
from comsat.broodwar import format_time, parse_time
from comsat.dashboards.downloads import (
    FORMATS,
    OneBuild,
    build_file,
    file_name,
    load_build,
    other_bots,
)
from comsat.dashboards.game_subsets import book_facets
from comsat.dashboards.parts.cards import section, side_by_side, tabs
from comsat.dashboards.parts.markup import (
    button,
    copy_button,
    hidden_fields,
    html,
    joined,
    link,
    paragraph,
)
from comsat.dashboards.parts.tables import Column, Row, record_columns, table
from comsat.dashboards.visit import Page, Visit
from comsat.queries.books.entries import plain_words

_UNTIL = format_time(BOOK_FRAMES)


def builds(visit: Visit) -> Page:
    matchup = visit.filters.get("matchup") or visit.overview.usual_matchup
    narrowed = queries.Filters(matchup=matchup, duels=True)
    filters = visit.filters | narrowed
    records = queries.openings(visit.db, **filters)
    entries = queries.book(visit.db, **filters)

    def behind(row: Row, **facets: str) -> str:
        return visit.link("games", matchup=matchup, opening=row["opening"], **facets)

    choices = ((m, visit.link("builds", matchup=m), m == matchup) for m in visit.matchups)
    columns = [
        Column("opening", "Opening", to=lambda row: row["page"], need="main"),
        *record_columns(behind),
        Column("files", "Download", "markup", need="main"),
        Column("left_out", "Not in the book", need="minor"),
    ]
    rows = [row | _best_game(visit, matchup, row["opening"], entries) for row in records.to_dicts()]
    openings = table("openings", rows, columns, page_rows=12)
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
                note=f"By opening, best first. Each is the first {_UNTIL} of a typical won game, or"
                f" as much as its name needs. {entries.summary()}",
            ),
            section("Openings", openings) or paragraph("No game of this matchup shows an opening."),
        ],
        narrowed=narrowed,
    )


def _best_game(visit: Visit, matchup: str, opening: str, book: queries.Book) -> dict[str, object]:
    """An opening's page and files, and why the book lacks it."""
    name = "-".join([matchup, *plain_words(opening)])
    for entry in book:
        if entry.opening == opening:
            return _links(visit, entry.game_id, entry.slot, entry.until_frame, name) | {
                "left_out": None
            }
    for one in book.left_out:
        if one.opening == opening and one.game_id and one.slot is not None:
            return _links(visit, one.game_id, one.slot, BOOK_FRAMES, name) | {
                "left_out": one.reason
            }
    return {"page": None, "files": None, "left_out": "no replay shows its build"}


def _links(visit: Visit, game_id: str, slot: int, until_frame: int, name: str) -> dict[str, object]:
    where = {"game": game_id, "slot": slot}
    is_usual = until_frame == BOOK_FRAMES
    until = _UNTIL if is_usual else until_frame
    files = (
        button(
            visit.link("download", **where, format=key, until=until), words, f"{name}-{key}.json"
        )
        for key, words in FORMATS.items()
    )
    page = visit.link("build", **where, until=None if is_usual else until)
    return {"page": page, "files": joined(files, " ")}


def book_table(
    visit: Visit, entries: Sequence[queries.BookEntry], **whose: str | None
) -> Markup | None:
    rows = []
    for entry in entries:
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
                "marks": ", ".join(entry.marks) or None,
                "opening_record": f"{entry.opening_wins}-{entry.opening_losses}",
                "versus": versus and link(versus, "with the best"),
            }
            | _links(
                visit,
                entry.game_id,
                entry.slot,
                entry.until_frame,
                f"{entry.matchup}-{entry.rank:02}",
            )
        )

    def behind(row: Row, **facets: str) -> str:
        group = book_facets(visit, whose.get("player"), whose.get("opponent"), row)
        return visit.link("games", **whose, **group, **facets)

    columns = [
        *([Column("matchup", "Matchup")] if whose else []),
        Column("name", "Build", to=lambda row: row["page"], need="main"),
        *record_columns(behind),
        *([] if whose else [Column("opening_record", "Its opening", need="minor")]),
        *([Column("marks", "Marks")] if not whose and any(e.marks for e in entries) else []),
        Column("files", "Download", "markup", need="main"),
        Column("versus", "Compare", "markup", need="minor"),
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
        for key, words in (FORMATS | ({} if visit.link.static else other_bots(matchup[0]))).items()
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
        '<form action="/compare">{}<label>Compare <select name="a">{}</select></label>'
        '<label>with <select name="b">{}</select></label><button>Compare</button></form>',
        hidden_fields(visit.link.filters),
        *menus,
    )


def steps_table(steps: Sequence[Step], page_rows: int = 25) -> Markup | None:
    rows = [line._asdict() for line in posted_lines(steps)]
    columns = [
        Column("supply", "Supply", need="main", order="frame"),
        Column("frame", "Time", "time", need="main"),
        Column("words", "Started", need="main"),
    ]
    return table("build-order", rows, columns, page_rows=page_rows)


def source_of(visit: Visit, one: OneBuild) -> Markup:
    game = queries.game(visit.db, one.game_id).row(0, named=True)
    where = f" on {game['map']}" if game["map"] else ""
    when = f" of {game['played_at']:%Y-%m-%d}" if game["played_at"] else ""
    return html(
        "{} in {}",
        link(visit.link("player", name=one.player), one.player),
        link(visit.link("game", game=one.game_id), f"a game{when}{where}"),
    )


def build(visit: Visit) -> Page:
    until = visit.get("until") or _UNTIL
    one = load_build(visit.db, visit.need("game"), visit.number("slot"), parse_time(until))

    def download(key: str, words: str) -> Markup:
        address = visit.link("download", game=one.game_id, slot=one.slot, format=key, until=until)
        return button(address, words, file_name(one.player, one.name, key))

    files = []
    for key, words in FORMATS.items():
        text, changes = build_file(one, key)
        actions = joined([copy_button(text), download(key, "Download")], " ")
        shown = html('<pre tabindex="0">{}</pre>', text)
        note = "Changed so that it plays: " + " ".join(changes) if changes else ""
        files.append(section(words, paragraph(actions), shown, note=note))
    if not visit.link.static:
        others = other_bots(one.steps[0].item.race[0])
        files.append(
            section("Other bots", paragraph(joined(starmap(download, others.items()), " ")))
        )
    return Page(
        one.name,
        html("The first {} of {}.", format_time(parse_time(until)), source_of(visit, one)),
        [
            side_by_side(
                section("Build order", steps_table(one.steps, 60)),
                html('<div class="stack">{}</div>', joined(files)),
            )
        ],
        filterable=False,
    )
