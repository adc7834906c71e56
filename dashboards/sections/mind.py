"""What a traced bot thought during a game, and what it saw of its enemy."""

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.analytics.scouting.beliefs import surprises
from comsat.broodwar import format_time
from comsat.dashboards.layout import render
from comsat.dashboards.parts.cards import section
from comsat.dashboards.parts.packing import as_script, by_column, packed
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Download, Visit
from comsat.queries.session import read_session
from comsat.queries.traces.beliefs import Seen, misfit_in, seen_in
from comsat.queries.traces.entries import build_switches, stored, trace_facts

_PARTS = {"entries": ("board", "task", "log", "value"), "decisions": ("order",)}
_MOST_SWITCHES = 40


def mind_cards(visit: Visit, game_id: str, end_frame: int) -> list[Markup | None]:
    """The page holds only the builds and the sightings. Its script asks for the rest."""
    if (facts := trace_facts(visit.db, game_id)).is_empty():
        return []
    with read_session(visit.db) as connection:
        seen, misfit = next(seen_in(connection, facts), None), misfit_in(connection, facts)
    entries = stored(visit.db, game_id, "entries")
    card = render(
        "mind",
        name=seen.player if seen else "the bot",
        facts=facts.row(0, named=True),
        misfit=misfit,
        end_frame=end_frame,
        counts=dict(entries["kind"].value_counts().rows()),
        switches=build_switches(entries).head(_MOST_SWITCHES).to_dicts(),
        addresses={part: visit.link("trace", game=game_id, part=part) for part in _PARTS},
    )
    return [card, _sightings_card(seen) if seen else None]


def _sightings_card(seen: Seen) -> Markup | None:
    late = {s.building.item: s.unit.item for s in surprises(seen.beliefs) if s.was_unwarned}

    def verdict(belief: Row) -> str:
        start, first_seen = belief["start_frame"], belief["seen_frame"]
        if first_seen is None:
            words = "Never seen"
        elif start is None:
            words = "Not found in the replay"
        else:
            words = f"{format_time(max(first_seen - start, 0))} after it started"
        unit = late.get(belief["item"])
        return words + (f". The {unit.plural_label} came unwarned" if unit else "")

    def at(key: str) -> Column:
        heading = {"start_frame": "Started", "seen_frame": "First seen"}[key]
        return Column(key, heading, "time", lambda row: f"#t={format_time(row[key])}", need="main")

    rows = [
        one | {"name": one["item"].name, "verdict": verdict(one)}
        for one in (belief._asdict() for belief in seen.beliefs)
    ]
    columns = [
        Column("name", "The first", "item", need="main"),
        at("start_frame"),
        at("seen_frame"),
        Column("verdict", "Seen", "prose"),
    ]
    return section(
        f"What {seen.player} saw of {seen.enemy}",
        table("beliefs", rows, columns, page_rows=30),
        note="Sightings are from the trace. Starts are inferred from the replay.",
    )


def trace_script(visit: Visit) -> Download:
    game_id, part = visit.need("game"), visit.need("part")
    if part not in _PARTS:
        raise queries.QueryError(f"The parts of a trace are {' and '.join(_PARTS)}.")
    entries = stored(visit.db, game_id, "entries")
    tables = {
        kind: by_column(entries.filter(kind=kind).drop("kind"), ["frame"]) for kind in _PARTS[part]
    }
    if part == "decisions":
        tree = stored(visit.db, game_id, "decisions").with_columns(pl.col("parent").fill_null(-1))
        tables["tree"] = by_column(tree, ["decision", "parent", "frame"])
    return Download("text/javascript", as_script(packed(tables)))
