"""Two armies, typed or taken from a real fight, and who would win."""

from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

from comsat import queries
from comsat.analytics.combat.armies import MOST_UNITS, Army
from comsat.analytics.combat.battles import MOST_EVOLVED_UNITS, Battle, fight_battle
from comsat.analytics.combat.units import left_out
from comsat.analytics.story.wording import at_place, listed, loss_words
from comsat.broodwar import ComsatError, format_time
from comsat.dashboards.layout import render
from comsat.dashboards.pages.battle_trial import result_of
from comsat.dashboards.parts.army_editor import UNITS_BY_RACE, ArmyEditor, army_editor
from comsat.dashboards.parts.markup import html, link, problem
from comsat.dashboards.visit import Page, Visit, whole_number
from comsat.queries.one_game.narrative import GameStory, read_story
from comsat.queries.what_if.real_fights import FightSide, RealFight, real_fight

_PATIENCE_SECONDS = 3
_FIELDS = ("first", "second")
_EXAMPLES = {
    "Marines against Zerglings": ("12 marine, 2 medic, stim", "28 speedling"),
    "Dragoons against a tank line": (
        "10 dragoon, 4 zealot, dragoon range",
        "4 sieged tank, 6 vulture",
    ),
    "Lurkers against Marines with a scan": ("4 lurker, 8 ling", "16 marine +1, 3 medic, comsat"),
    "Mutalisks against Corsairs": ("11 muta", "5 corsair +1"),
}


class _Origin(NamedTuple):
    """The real fight that the armies began as. `sides` are in the form's order."""

    told: GameStory
    real: RealFight
    sides: tuple[FightSide, ...]


def battle(visit: Visit) -> Page:
    """Only plain control is simulated here, unless a browser without scripts asks for more."""
    page = Page("Battle", "Who would win on open ground. All results are simulated.")
    page.filterable = False
    try:
        origin = _origin(visit)
    except ComsatError as error:
        origin = None
        page.parts.append(problem(str(error)))
    estimates = [str(side.army) for side in origin.sides] if origin else []
    texts = [visit.get(name) or "" for name in _FIELDS]
    if visit.get("swap"):
        texts.reverse()
    editors = [army_editor(text) for text in (texts if any(texts) else estimates or texts)]
    page.parts.append(
        render(
            "battle",
            editors=dict(zip(_FIELDS, editors, strict=True)),
            names=[side.names for side in origin.sides] if origin else None,
            kept={**visit.link.filters, **_kept(visit, origin)},
            origin=origin and _origin_words(visit, origin, editors),
            units_by_race=UNITS_BY_RACE,
            most_units=MOST_UNITS,
            outcome=_outcome(visit, editors),
            examples={
                words: visit.link("battle", first=first, second=second)
                for words, (first, second) in _EXAMPLES.items()
            },
        )
    )
    return page


def _origin(visit: Visit) -> _Origin | None:
    if not (visit.get("game") or visit.get("fight")):
        return None
    numbers = [whole_number(part, "A fight's number") for part in visit.need("fight").split(",")]
    told = read_story(visit.db, visit.need("game"))
    real = real_fight(told, numbers)
    is_turned = (visit.get("team") == str(real.sides[1].team)) != bool(visit.get("swap"))
    return _Origin(told, real, real.sides[::-1] if is_turned else real.sides)


def _kept(visit: Visit, origin: _Origin | None) -> dict[str, str]:
    """`team` is the first army's."""
    if not origin:
        return {}
    first = origin.sides[0]
    return {"game": origin.told.game_id, "fight": visit.need("fight"), "team": str(first.team)}


def _origin_words(visit: Visit, origin: _Origin, editors: list[ArmyEditor]) -> dict[str, object]:
    told, fight = origin.told, origin.real.fight
    time, game = format_time(fight.frame), visit.link("game", game=told.game_id)
    is_changed = any(
        str(editor.army or editor.text) != str(side.army)
        for editor, side in zip(editors, origin.sides, strict=True)
    )
    return {
        "title": html("What if: the fight at {} {}", time, at_place(fight.place)),
        "losses": loss_words(fight, told.players),
        "back": link(f"{game}#t={time}", "Back to that moment of the game"),
        "map": queries.game(visit.db, told.game_id)["map"].item(),
        "unarmed": [side.names for side in origin.sides if not side.army.groups],
        "bystanders": origin.real.bystanders and listed(origin.real.bystanders),
        "reset": is_changed and visit.link("battle", **_kept(visit, origin)),
    }


def _outcome(visit: Visit, editors: list[ArmyEditor]) -> dict[str, object] | None:
    first, second = (editor.army for editor in editors)
    if not (first and second):
        return None
    plain = fight_battle(first, second) if visit.get("control") else _if_quick(first, second)
    units = sum(group.count for group in (*first.groups, *second.groups))
    can_evolve = units <= MOST_EVOLVED_UNITS
    evolved = None
    if can_evolve and visit.get("control") == "evolution":
        evolved = result_of(fight_battle(first, second, control="evolution"))
    armies = {name: editor.text for name, editor in zip(_FIELDS, editors, strict=True)}
    return {
        "plain": plain and result_of(plain),
        "evolved": evolved,
        "left_out": left_out(first, second),
        "units": units,
        "most_evolved_units": MOST_EVOLVED_UNITS,
        "script": visit.link("battle-trial", **armies),
        "evolution": can_evolve and visit.link("battle-trial", **armies, control="evolution"),
    }


def _if_quick(first: Army, second: Army) -> Battle | None:
    """The very first battle waits for the model to be compiled, and the page does not."""
    aside = ThreadPoolExecutor(1)
    fought = aside.submit(fight_battle, first, second)
    aside.shutdown(wait=False)
    return fought.result() if wait([fought], _PATIENCE_SECONDS).done else None
