"""A build evolved against an opponent's. It takes a while, so it runs only when asked."""

from urllib.parse import quote

from markupsafe import Markup

from comsat import queries
from comsat.analytics.counter.countering import EVALUATIONS
from comsat.broodwar import ComsatError, Race, item_named
from comsat.dashboards.downloads import file_name
from comsat.dashboards.layout import render
from comsat.dashboards.parts.cards import section
from comsat.dashboards.parts.markup import button, html, paragraph, problem
from comsat.dashboards.parts.tables import Column, table
from comsat.dashboards.visit import Page, Visit
from comsat.parsers.builds.bots import bot_named, profiles

_MOST_EVALUATIONS = 3 * EVALUATIONS  # an ingest has to wait while a page is made


def asked_counter(visit: Visit) -> queries.CounterBuild:
    opponent, race = visit.need("opponent"), visit.need("race")
    if (evaluations := visit.number("evaluations", EVALUATIONS)) > _MOST_EVALUATIONS:
        raise ComsatError(f"Over {_MOST_EVALUATIONS:,} evaluations need 'comsat counter'.")
    return queries.counter(
        visit.db,
        opponent,
        race,
        player=visit.get("player"),
        bot=visit.get("bot"),
        evaluations=evaluations,
        seed=visit.number("seed", 0),
        **visit.filters,
    )


def counter(visit: Visit) -> Page:
    lead = "A build evolved against their real builds and attacks. All of it is simulated."
    page = Page("Counter-build", lead, filterable=False)
    bots = {name: bot_named(name).title for name in profiles()}
    page.parts.append(
        render("counter_form", visit=visit, races=list(Race), bots=bots, evaluations=EVALUATIONS)
    )
    if visit.get("opponent") and visit.get("race"):  # no link gives a race
        try:
            found = asked_counter(visit)
        except ComsatError as error:
            page.parts.append(problem(str(error)))
        else:
            page.title = f"{found.race} against {found.opponent}"
            page.parts += [_scores(found), _attacks(visit, found), _steps(found)]
    return page


def _scores(found: queries.CounterBuild) -> Markup | None:
    columns = [
        Column("against", "Against", need="main"),
        Column("games", "Games", "count", need="minor"),
        Column("kind", "Kind", need="main"),
        Column("build", "Build", need="minor"),
        Column("score", "Score", "count", need="main"),
        Column("held", "Attacks held", "rate"),
    ]
    # The file is in the link, so that it is the one on the page and costs no second search.
    address = "data:application/json;charset=utf-8," + quote(found.text, errors="backslashreplace")
    name = file_name("counter", found.opponent, found.bot.profile if found.bot else "kasobot")
    words = f"Download for {found.bot.title}" if found.bot else "Download as a timed build"
    return section(
        "Simulated score",
        table("scores", found.scores, columns),
        paragraph(button(address, words, name)),
        html('<p class="note">{}</p>', " ".join(found.notes)),
        note="What its income and army are worth at the end, in minerals and gas, less the harm.",
    )


def _attacks(visit: Visit, found: queries.CounterBuild) -> Markup | None:
    columns = [
        Column(
            "their_build", "Their build", to=lambda row: visit.link("game", game=row["game_id"])
        ),
        Column("share", "Weight", "rate", need="minor"),
        Column("finding", "What happens", need="main"),
        Column("attackers", "They have"),
        Column("chance", "Held", "rate"),
        Column("lost", "I lose", need="minor"),
    ]
    note = "“Holds” is of an attack on record, and “would hold” of one that could have come."
    return section("Simulated attacks", table("attacks", found.attacks, columns), note=note)


def _steps(found: queries.CounterBuild) -> Markup | None:
    rows = [
        row | {"label": item_named(row["name"], row["level"]).label}
        for row in found.steps.to_dicts()
    ]
    columns = [
        Column("supply", "Supply", "count", need="main"),
        Column("frame", "Start", "time", need="main"),
        Column("label", "What", need="main"),
        Column("complete_frame", "Done", "time"),
    ]
    return section("The build", table("steps", rows, columns), note="As it plays in peace.")
