"""Chances to win, among sides that are alike in all but how long they stay."""

from types import SimpleNamespace

import numpy as np

from comsat.analytics.story.chances import fill_in_chances
from comsat.analytics.story.records import STATE
from comsat.broodwar import Race


def test_those_who_remain_share_the_chance_until_the_last_leaving():
    states = [np.zeros(count, STATE) for count in (1, 2, 3, 4)]
    builds = [SimpleNamespace(player=SimpleNamespace(team=team)) for team in range(4)]
    fill_in_chances(states, [SimpleNamespace(build=build, race=Race.ZERG) for build in builds])
    assert states[-1]["win_percent"].tolist() == [25, 33, 50, 50]
