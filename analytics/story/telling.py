"""The story stage: from a game's lives to its fights, events and states."""

import numpy as np

from comsat.analytics.builds.build_order import InferredGame, infer_game
from comsat.analytics.openings.rulebook import OpeningRules
from comsat.analytics.story.chances import fill_in_chances
from comsat.analytics.story.events.finding import find_events
from comsat.analytics.story.events.places import Places
from comsat.analytics.story.events.territory import unclaimed_territory
from comsat.analytics.story.fight_armies import army_texts
from comsat.analytics.story.fights import find_fights
from comsat.analytics.story.playback import play_back
from comsat.analytics.story.records import STATE, Fight, Fighter, Story
from comsat.analytics.story.states import state_rows
from comsat.analytics.story.tactics import find_tactics
from comsat.analytics.summary import GameSummary, summarize
from comsat.broodwar.clock import NEVER
from comsat.broodwar.limits import SLOTS
from comsat.parsers import Replay

_LEAST_PART_VALUE = 25  # a player who had and lost less was not in the fight


def tell_story(replay: Replay, summary: GameSummary | None = None) -> Story:
    """The fights and events of a game. The built-in computer records no commands, so has none."""
    summary = summary or summarize(replay)
    return story_of(replay, infer_game(replay, summary, OpeningRules()), summary)


def story_of(replay: Replay, game: InferredGame, summary: GameSummary) -> Story:
    names = {player.slot: player.name for player in summary.players if player.computer}
    names |= {army.army.start_slot: army.build.player.name for army in game.armies}
    places = Places(game.layout, unclaimed_territory(game, names), names)
    last_frame = _last_known_frame(replay)
    fights = [fight for fight in _fights(game) if fight.frame <= last_frame]
    events = [event for event in find_events(game, fights, places) if event.frame <= last_frame]
    fights = [f._replace(place=places.words(complex(f.x, f.y), f.frame)) for f in fights]
    slots = np.arange(SLOTS, dtype=np.int8)  # the player's, by the start's
    for army in game.armies:
        slots[army.army.start_slot] = army.build.player.slot
    buildings, squads = play_back(game.lives.rows, game.lives.paths)
    states = [
        state_rows(game, army, buildings.compress(buildings["slot"] == army.army.start_slot))
        for army in game.armies
    ]
    if _knows_every_side(replay, game, summary):
        fill_in_chances(states, game.armies)
    states = [rows[: rows["frame"].searchsorted(last_frame, "right")] for rows in states]
    for rows in (buildings, squads):
        rows["slot"] = slots[rows["slot"]]
    return Story(
        fights,
        events,
        game.layout.terrain.is_known,
        {army.build.player.slot: find_tactics(game, army, events) for army in game.armies},
        np.concatenate([np.empty(0, STATE), *states], dtype=STATE),
        buildings,
        squads,
    )


def _last_known_frame(replay: Replay) -> int:
    """A damaged replay's header still has the length of the whole game."""
    if not replay.damaged:
        return NEVER
    return int(replay.commands.rows["frame"].max(initial=0))


def _knows_every_side(replay: Replay, game: InferredGame, summary: GameSummary) -> bool:
    """In a damaged replay, a team that builds nothing had commands that could not be read."""
    players = [player for player in summary.players if not player.observer]
    builders = {army.build.player.team for army in game.armies if len(army.steps)}
    return not any(p.computer or (replay.damaged and p.team not in builders) for p in players)


def _fights(game: InferredGame) -> list[Fight]:
    """Their places have no names yet."""
    rows, units = find_fights(game.lives.rows, game.lives.paths)
    if not len(rows):
        return []
    order = rows["frame"].argsort(kind="stable")
    rows = rows.take(order)
    starts = [army.army.start_slot for army in game.armies]
    players = [army.build.player for army in game.armies]
    teams = {player.slot: player.team for player in players}
    parts = np.stack([rows[name][:, starts] for name in Fighter._fields[1:-1]], axis=-1)
    frames = rows["frame"].tolist()
    texts = [army_texts(units[order, a.army.start_slot], frames, a.steps) for a in game.armies]
    fights, last_frame = [], int(game.lives.sides.end_frames.max())
    for (frame, end_frame, x, y), figures, armies in zip(
        rows[["frame", "end_frame", "x", "y"]].tolist(),
        parts.round().astype(int).tolist(),
        zip(*texts, strict=True),
        strict=True,
    ):
        everyone = [
            Fighter._make((player.slot, *part, army))
            for player, part, army in zip(players, figures, armies, strict=True)
        ]
        present = [one for one in everyone if one.army_value + one.lost_value >= _LEAST_PART_VALUE]
        fighters = everyone if len(everyone) == 2 else present
        if len({teams[one.slot] for one in fighters}) > 1:
            fights.append(Fight(frame, min(end_frame, last_frame), x, y, "", tuple(fighters)))
    return fights
