"""The scouting report, what sets losses apart, and the lapses of one game."""

import polars as pl
from markupsafe import Markup

from comsat import queries
from comsat.broodwar import format_time
from comsat.broodwar.serialising import plural
from comsat.dashboards.game_subsets import Pair, finding_key
from comsat.dashboards.parts.cards import section
from comsat.dashboards.parts.markup import html, joined, link
from comsat.dashboards.parts.tables import Row
from comsat.dashboards.visit import Visit
from comsat.queries.one_game.narrative import GameStory
from comsat.queries.report.report import matchup_words
from comsat.queries.review.one_game import why_told

_MOST_NAMED_GAMES = 200  # in the address of an exported list


def report_card(pair: Pair, has_met: bool) -> Markup | None:
    """The most played matchup is open."""
    behind = pair if has_met else Pair(pair.visit, None, pair.them)
    matchups = [
        html(
            '<details class="matchup"{}><summary>{}</summary>{}</details>',
            html(" open") if number == 0 else "",
            matchup_words(matchup),
            _listed(rows, behind),
        )
        for number, ((matchup,), rows) in enumerate(
            pair.report.rows.group_by("matchup", maintain_order=True)
        )
    ]
    return section(f"The report on {pair.them}", *matchups, note=pair.report.basis)


def why_card(pair: Pair) -> Markup | None:
    if not (pair.us and pair.why and pair.why.rows.height):
        return None
    return section(f"Why {pair.us} loses", _listed(pair.why.rows, pair), note=pair.why.basis)


def _listed(rows: pl.DataFrame, pair: Pair) -> Markup:
    def finding(row: Row) -> Markup:
        count = len(row["game_ids"])
        if not count or (pair.visit.link.static and count > _MOST_NAMED_GAMES):
            return html("<dd>{}</dd>", row["finding"])
        games = link(pair.games(finding=finding_key(row)), plural(count, "game"))
        return html("<dd>{} {}</dd>", row["finding"], games)

    topics = (
        html("<dt>{}</dt>{}", str(topic).capitalize(), joined(map(finding, some.to_dicts())))
        for (topic,), some in rows.group_by("topic", maintain_order=True)
    )
    return html('<dl class="findings">{}</dl>', joined(topics))


def lapses_card(visit: Visit, told: GameStory, steps: pl.DataFrame) -> Markup | None:
    """The turning points of `why` are in the story already."""
    if told.coverage.missing:
        return None
    found = why_told(told, steps, queries.buildings(visit.db, told.game_id), None)
    lines = [
        html(
            '<li><a href="#t={0}" data-frame="{1}"><time>{0}</time><i></i>'
            "<span>{2}</span></a></li>",
            format_time(frame),
            frame,
            finding,
        )
        for finding, frame in found.rows.drop_nulls("cost").select("finding", "frame").rows()
    ]
    body = html('<ol class="story">{}</ol>', joined(lines)) if lines else None
    return section("Where the macro slipped", body, note=found.basis)
