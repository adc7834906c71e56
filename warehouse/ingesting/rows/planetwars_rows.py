"""From a game of Planet Wars to the warehouse's rows."""

import zlib

from comsat.analytics.planetwars.outcome import outcome_of
from comsat.analytics.planetwars.review import review
from comsat.analytics.planetwars.rules import ships_by_owner
from comsat.parsers.planetwars.playback import playback_text
from comsat.parsers.planetwars.reader import parse_planetwars
from comsat.parsers.records.source import TextFile
from comsat.parsers.text_files import decode_file
from comsat.warehouse.formats import PLANET_WARS
from comsat.warehouse.ingesting.rows.source_rows import Row, SourceRows
from comsat.warehouse.matching.copies import short_id
from comsat.warehouse.storage.arrow import frame_of_rows


def planetwars_rows(file: TextFile) -> SourceRows:
    """A bot that is tested is the first player."""
    names = file.options.players or [name for name in [file.options.writer] if name]
    game = parse_planetwars(decode_file(file.load(), file.encoding), names)
    source_id, playback, outcome = short_id(file.load()), game.playback, outcome_of(game)
    text, ships = playback_text(playback).encode(), ships_by_owner(playback.states[-1])
    report = {
        "playback_id": short_id(text),
        "site_id": game.site_id,
        "has_names": game.has_names,
        "played_at": game.played_at,
        "map": game.map or f"Map {short_id(text.partition(b'|')[0])[:6]}",
        "turns": playback.turns,
        "ending": outcome.ending,
        "evidence": outcome.evidence,
        "playback": zlib.compress(text),
    }
    players = [
        {"slot": slot, "name": name, "result": outcome.results[slot], "ships": ships[slot]}
        | {"fault": "crash" if slot in outcome.dropped else None}
        for slot, name in game.names.items()
    ]
    tables: dict[str, list[Row]] = {
        "planetwars_reports": [report],
        "planetwars_report_players": players,
        "planetwars_report_findings": [finding._asdict() for finding in review(playback)],
    }
    return SourceRows(
        source_id,
        "damaged" if playback.problem else "ok",
        " ".join(filter(None, [playback.problem, file.encoding_warning])) or None,
        PLANET_WARS,
        tables={
            name: frame_of_rows({"source_id": source_id} | row for row in rows)
            for name, rows in tables.items()
            if rows
        },
    )
