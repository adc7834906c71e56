"""What the reviews find of a player, by opponent."""

from markupsafe import Markup

from comsat import queries
from comsat.dashboards.parts.cards import section
from comsat.dashboards.parts.tables import Column, Row, table
from comsat.dashboards.visit import Visit


def summary_card(visit: Visit, player: str, opponent: str | None = None) -> Markup | None:
    def pair(row: Row) -> str:
        return visit.link("opponent", player=player, opponent=row["opponent"])

    columns = [
        Column("opponent", "Against", to=pair, need="main"),
        Column("games", "Games", "count"),
        Column("expansions", "Opening expansions", "count", need="minor"),
        Column("payback_turns", "Turns to pay back", "count"),
        Column("unpaid", "Never paid back", "count"),
        Column("open_to_all_in", "Open to an all-in", "count"),
        Column("savable_losses", "Savable planets lost", "count"),
        Column("snipes", "Snipes", "count"),
        Column("sniped", "Was sniped", "count"),
        Column("hopeless_attacks", "Hopeless attacks", "count"),
        Column("wasted_ships", "Ships in those", "count", need="minor"),
        Column("idle_share", "Idle ships", "rate"),
    ]
    rows = queries.planetwars_summary(visit.db, player, opponent, **visit.filters)
    return section(
        f"How {player} played",
        table("review", rows, columns),
        note="Totals over one-on-one games. The turns to pay back and the idle ships are means.",
    )
