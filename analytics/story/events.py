"""What each player did that a commentator would mention."""

from collections.abc import Mapping, Sequence

from comsat.analytics.builds.build_order import InferredGame
from comsat.analytics.maps.naming import place_words
from comsat.analytics.step import centre_of
from comsat.analytics.story.records import Event, Fight


def find_events(
    game: InferredGame, fights: Sequence[Fight], names: Mapping[int, str]
) -> list[Event]:
    """In the order of time. `names` are by start slot."""
    events = []
    for army in game.armies:
        for step in army.build.steps:
            is_base = "depot" in step.item.traits and step.place in ("natural", "expansion")
            if is_base and (point := centre_of(step)):
                where = int(point.real), int(point.imag), place_words(game.layout, point, names)
                slot = army.build.player.slot
                events.append(Event("expand", step.frame, slot, None, *where, step.item.label))
    return sorted(events, key=lambda event: event.frame)
