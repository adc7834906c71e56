"""The Game page's cards on hotkeys, production, the armies' mix and alliances."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.broodwar import format_time
from comsat.broodwar.items import label_of
from comsat.dashboards.figures.armies import army_mix
from comsat.dashboards.figures.game import Look
from comsat.dashboards.parts.cards import chart, section
from comsat.dashboards.parts.markup import html, joined
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Visit

_COLUMNS = [
    Column("player", "Player", need="main"),
    Column("apm", "APM", "count"),
    Column("eapm", "Effective", "count", need="minor"),
    Column("hotkey_share", "On hotkeys", "rate"),
    Column("switches", "Screens a minute", "count"),
    Column("worker_gap_frames", "Gaps in workers", "time"),
    Column("army_gap_frames", "Gaps in army", "time"),
]


def mechanics_card(
    visit: Visit, game_id: str, looks: dict[int, Look], end_frame: int
) -> Markup | None:
    keys = queries.hotkeys(visit.db, game_id).rows_by_key("slot", named=True)
    gaps = queries.production_gaps(visit.db, game_id).rows_by_key(["slot", "kind"], named=True)
    players = (
        html(
            '{}<ol class="keys">{}</ol>{}',
            _heading(look),
            joined(map(_key, keys.get(slot, ()))),
            joined(
                _strip(f"Gaps in {kind}", gaps[slot, kind], look, end_frame)
                for kind in ("workers", "army")
                if (slot, kind) in gaps
            ),
        )
        for slot, look in looks.items()
        if slot in keys or (slot, "workers") in gaps
    )
    return section(
        "Mechanics",
        table("mechanics", queries.mechanics(visit.db, game_id), _COLUMNS),
        *players,
        note="Screens are orders aimed over a screen away from the last. Each hotkey has its "
        "presses, and what it mostly made. Bars mark inferred gaps in production, between 0:00 "
        f"and {format_time(end_frame)}. The time after the last one made is no gap.",
    )


def _heading(look: Look) -> Markup:
    return html('<h3><bdi class="who" style="--player:{}">{}</bdi></h3>', look.colour, look.name)


def _key(row: Row) -> Markup:
    return html(
        '<li title="Set {} times, first at {}"><kbd>{}</kbd> {} <small>{}</small></li>',
        row["assigns"],
        format_time(row["first_frame"]),
        row["key"],
        f"{row['recalls']:,}",
        label_of(row["makes"]) if row["makes"] else "",
    )


def _strip(title: str, spans: Sequence[Row], look: Look, end_frame: int) -> Markup:
    """Each span leads to its time. One without an end lasts to the game's."""
    bars = []
    for span in spans:
        start, end = span["frame"], min(span["end_frame"] or end_frame, end_frame)
        words = f"{title}, {format_time(start)} to {format_time(end)}"
        bars.append(
            html(
                '<a href="#t={}" title="{}" style="left:{};width:{}"></a>',
                *(
                    format_time(start),
                    words,
                    f"{start / end_frame:.1%}",
                    f"{(end - start) / end_frame:.1%}",
                ),
            )
        )
    return html(
        '<div class="strip" style="--player:{}"><bdi>{}</bdi><span>{}</span></div>',
        *(look.colour, title, joined(bars)),
    )


def army_cards(
    visit: Visit, game_id: str, looks: dict[int, Look], end_frame: int
) -> Iterator[Markup | None]:
    mix = queries.army_mix(visit.db, game_id)
    for slot, look in looks.items():
        shown = chart(
            army_mix(mix.filter(slot=slot), end_frame), "The army's value by kind of unit"
        )
        yield section(f"{look.name}'s army", shown, note="An estimate, in minerals plus gas.")


def alliances_card(
    visit: Visit, game_id: str, looks: dict[int, Look], end_frame: int
) -> Markup | None:
    if len(looks) < 3:
        return None
    rows = queries.alliances(visit.db, game_id).filter(pl.col("frame") < end_frame)
    players = []
    for slot, own in groupby(rows.sort("slot", "ally_slot").to_dicts(), lambda row: row["slot"]):
        strips = (
            _strip(looks[ally].name, list(spans), looks[ally], end_frame)
            for ally, spans in groupby(own, lambda row: row["ally_slot"])
        )
        players.append(_heading(looks[slot]) + joined(strips))
    note = f"Whom each player had set as an ally, from 0:00 to {format_time(end_frame)}."
    return section("Alliances", *players, note=note)
