"""A place in words, by who holds it at the time."""

from collections.abc import Mapping
from typing import NamedTuple

from comsat.analytics.maps.layout import Layout
from comsat.analytics.maps.naming import locate, spot_words
from comsat.analytics.story.events.log import NOBODY
from comsat.analytics.story.events.territory import Territory, holders_at


class Places(NamedTuple):
    layout: Layout
    land: Territory
    names: Mapping[int, str]  # by start slot

    def words(self, point: complex, frame: int, attacker: int = NOBODY) -> str:
        """A main or natural has its starter's name while they hold it, and else goes by the clock.

        So does the `attacker`'s own doorstep, which on a crowded map is also an enemy's.
        """
        spot = locate(self.layout, point)
        base = spot.outside if spot.base is None else spot.base
        holder = NOBODY if base is None else int(holders_at(self.land, frame)[base])
        is_named = holder in self.names and holder != attacker
        return spot_words(self.layout, spot, {holder: self.names[holder]} if is_named else {})
