"""What each parameter of a question means."""

from typing import Any

from comsat.dashboards.api.questions import Question
from comsat.dashboards.links import FILTERS
from comsat.queries.catalogue.conditions import CONDITIONS

_NUMBERS = {
    "limit": "The most rows; 1,000 by default",
    "slot": "Which player of the game, where two have one name",
    "unit": "The bot's number for a unit",
    "decision": "A node of the tree of decisions, whose chain is wanted",
    "turn": "From 0, which is the opening",
    "evaluations": "How many builds to try",
    "seed": "Of the random draws",
    "top": "How many strategies; 12 by default",
    "workers": "How many may scout. In a comparison, 1 lists the workers too",
}
_SWITCHES = {
    "duels": "Only one-on-one games",
    "played_out": "No games that ended in a crash, a time-out or a disconnect",
    "labels": "Add the next building and the winner",
}
_TEXTS = {
    "game": "A game's id, or four letters of it",
    "game=planetwars": "planetwars, for that game in place of Brood War",
    "player": "A player's name: you, or your bot",
    "opponent": "The name of whom it is about",
    "matchup": "With the player's race first, as TvZ",
    "map": "A map's name, or any part of names",
    "since": "The first day, as 2024-02-13",
    "until": "The last day",
    "source": "A format, such as replay, or any part of files' paths",
    "result": "win, loss, draw or unknown",
    "opening": "The player's opening, such as 12 Hatch",
    "strategy": "An opening, a follow-up, or one into the other",
    "made": "Things that were started, between commas: muta, 3rd hatch@4:00",
    "event": "Events, between commas: drop, attack@6:00",
    "their_opening": "As opening, for the opponent",
    "their_strategy": "As strategy, for the opponent",
    "their_made": "As made, for the opponent",
    "their_event": "As event, for the opponent",
    "before": "The time, as m:ss, for things and events without their own",
    "longer_than": "A game's length, as m:ss",
    "shorter_than": "A game's length, as m:ss",
    "opponent_opening": "The opponent's opening",
    "plan": "The opponent's plan, such as Fast rush",
    "ending": "How the game ended, such as crash",
    "search": "Any part of a name, or of an entry",
    "kind": "Kinds of event or of entry, between commas",
    "every": "The interval, as m:ss; 1:00 by default",
    "by": "Of timings, a time. Of openings, strategy. Of the metagame, players, openings or plans",
    "against": "The players to compare with, between commas",
    "up_to": "The time at which the steps stop, as m:ss",
    "method": "How to choose; thompson by default",
    "seen": "Sightings, between commas: gateway@1:50,core@2:30",
    "building": "Such as pool",
    "hp": "Its hit points when seen. Several sightings go between commas",
    "frame": "When it was seen, as m:ss or a frame",
    "first": "An army: 12 marine +1, 2 medic, stim",
    "second": "The other army",
    "control": "script or evolution, for the first army",
    "race": "Yours: Protoss, Terran or Zerg",
    "bot": "The bot that will play it, such as steamhammer",
    "start": "Your start, by the clock",
    "status": "ok, damaged, failed, skipped or replaced",
    "sort": "A column to order the rows by",
    "order": "descending, to reverse that",
}
_GROUPS = {"filters": FILTERS, "conditions": CONDITIONS}


def parameters_of(question: Question) -> dict[str, dict[str, Any]]:
    """Each one's JSON Schema, by its name."""
    words = f"{question.needs} {question.takes} sort order".split()
    found: dict[str, dict[str, Any]] = {}
    for name in (name for word in words for name in _GROUPS.get(word, [word])):
        kinds = {"integer": _NUMBERS, "boolean": _SWITCHES, "string": _TEXTS}
        [schema] = (
            {"type": kind, "description": some[name]}
            for kind, some in kinds.items()
            if name in some
        )
        found.setdefault(name.partition("=")[0], schema)
    return found
