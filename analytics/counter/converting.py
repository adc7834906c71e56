"""Between the search's lists and the builds that bots are given."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from comsat.analytics.books.exporting import playable_build
from comsat.analytics.books.playing import USUAL_SCOUT_AFTER, play_build
from comsat.analytics.books.production_manager import CREEP_COLONY, PLACING_FRAMES
from comsat.analytics.combat.armies import can_fight
from comsat.analytics.counter.attacks import is_dangerous
from comsat.analytics.counter.lists import MACRO_HATCHERY, MOST_ENTRIES, ROW, Terms, play_list
from comsat.analytics.counter.menu import Menu
from comsat.analytics.counter.scoring import Candidate
from comsat.analytics.economy import needs
from comsat.analytics.step import Step
from comsat.analytics.story.records import Tactics
from comsat.broodwar import ITEMS, Item
from comsat.broodwar.items import ITEM_INDEX
from comsat.parsers import Build
from comsat.parsers.replay.commands import Rows


def entries_of(build: Build, menu: Menu) -> list[int]:
    entries = []
    for entry in build.items:
        entries += [_index(CREEP_COLONY)] * (entry.via == "colony")
        is_macro = menu.bot and "depot" in entry.item.traits and entry.place in menu.bot.home_places
        entries.append(MACRO_HATCHERY if is_macro else _index(entry.item))
    return entries


def build_of(name: str, rows: Rows, menu: Menu) -> Build:
    """For the menu's bot, or else timed. It scouts, and stays at home until the list is done."""
    steps = [*_steps(rows, menu)]
    scout_frame = next((step.frame for step in steps if step.item.name in USUAL_SCOUT_AFTER), None)
    return playable_build(name, menu.race, steps, bot=menu.bot, tactics=Tactics(scout_frame)).build


def as_played(build: Build, menu: Menu, end_frame: int) -> Candidate | None:
    """With the times that `check-build` gives it. None if it does not pass that."""
    play = play_build(build, bot=menu.bot)
    if play.faults or not play.started:
        return None
    depots = (it for it in entries_of(build, menu) if it in (menu.growth[0], MACRO_HATCHERY))
    starts = []
    for one in play.started[:MOST_ENTRIES]:
        item = _index(one.item)
        is_delayed = needs.IS_PLACED[item] and one.waited_for != "requirement"
        entry = next(depots, item) if item == menu.growth[0] else item
        starts.append((one.frame - PLACING_FRAMES * is_delayed, entry))
    starts.sort(key=lambda start: start[0])
    rows = np.zeros(len(starts), ROW)
    rows["earliest_frame"], rows["entry"] = zip(*starts, strict=True)
    terms = unlimited(menu.terms(end_frame))
    return Candidate(terms, play_list(terms, rows))


def unlimited(terms: Terms) -> Terms:
    return terms._replace(most=np.full_like(terms.most, MOST_ENTRIES), workers_per_patch=0.0)


def _index(item: Item) -> int:
    return ITEM_INDEX[item.name, item.level]


def _steps(rows: Rows, menu: Menu) -> Iterator[Step]:
    """A reader sorts a timed build by its frames, so none is before the one above it."""
    frames = accumulate(rows["frame"].tolist(), max)
    for row, frame, place in zip(rows, frames, _places(rows, menu), strict=True):
        item = ITEMS[row["item"]]
        yield Step(item, frame, int(row["supply"]), int(row["ready_frame"]), place=place)


def _places(rows: Rows, menu: Menu) -> list[str | None]:
    """Once there is a natural, guns stand there, and every other one for flyers in the main."""
    entries, places = rows["entry"].tolist(), list[str | None]()
    depot, air_guns = menu.growth[0], 0
    natural_frame = min(rows["ready_frame"][rows["entry"] == depot].tolist(), default=None)
    morphs = (ITEMS[item] for item in rows["item"] if ITEMS[item].made_by == CREEP_COLONY.name)
    for entry, item, frame in zip(entries, rows["item"], rows["frame"], strict=True):
        made = next(morphs, CREEP_COLONY) if ITEMS[item] is CREEP_COLONY else ITEMS[item]
        place = {depot: "expansion", MACRO_HATCHERY: "home"}.get(entry)
        has_natural = natural_frame is not None and natural_frame <= frame
        if needs.IS_PLACED[item] and can_fight(made) and has_natural:
            air_guns += not is_dangerous(made)
            place = "natural" if is_dangerous(made) or air_guns % 2 == 0 else None
        if place == "natural" and "needs_psi" in made.traits and "natural" not in places:
            pylons = [at for at in range(len(places)) if entries[at] == menu.supply_provider]
            if len(pylons) > 1:
                places[pylons[-1]] = place
            else:
                place = None
        places.append(place)
    return places
