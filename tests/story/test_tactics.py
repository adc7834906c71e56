from comsat.analytics import tell_story
from tests.analytics.script import BASE, PATCH, WORKER, Script
from tests.support import parsed
from tools import clicks

FAR = 3200, 3300
GEYSER_AT = BASE.centre[0], BASE.centre[1] - 176


def tactics_of(script):
    return tell_story(parsed(script.recording(12_000))).tactics[0]


def test_when_the_scout_left_and_came_back():
    script = Script("Protoss").do(1500, WORKER, clicks.right_click(*FAR)).mine(4000, WORKER)
    tactics = tactics_of(script)
    assert tactics.scout_frame == 1500
    assert 4500 < tactics.scout_back_frame < 5200  # it has the map to cross


def test_a_proxys_builder_is_no_scout():
    script = Script("Protoss").do(800, WORKER, clicks.right_click(*FAR))
    assert tactics_of(script.make(1500, WORKER, "pylon", (98, 100))).scout_frame is None


def test_going_on_gas_and_off_it():
    site = (GEYSER_AT[0] - 64) // 32, (GEYSER_AT[1] - 32) // 32
    script = Script("Protoss").make(1000, WORKER, "assimilator", site)
    for worker in range(WORKER, WORKER + 3):
        script.do(2000, worker, clicks.right_click(*GEYSER_AT, PATCH + 20)).mine(3000, worker)
    on_frame, off_frame = tactics_of(script).gas_frames
    assert 2000 < on_frame < 2150
    assert abs(off_frame - 3000) < 32
