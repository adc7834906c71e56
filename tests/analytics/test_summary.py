import pytest
from scipy import stats

from comsat.analytics import summarize, wilson_interval
from comsat.analytics.activity import actions_by_minute
from comsat.analytics.rates import t_95
from comsat.broodwar import item_named
from comsat.parsers import read_replay
from tests.support import duel, game, parsed
from tools import clicks

LEAVE, GG = clicks.leave(), clicks.say(1, b"gg")


def results(recording):
    return [player.result for player in summarize(parsed(recording)).players]


def teams(recording):
    return [player.team for player in summarize(parsed(recording)).players]


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        ([(2900, 1, LEAVE)], ["win", "loss"]),
        ([(2900, 0, LEAVE), (2950, 1, LEAVE)], ["loss", "win"]),
        ([(2900, 0, LEAVE), (2900, 1, LEAVE)], ["unknown", "unknown"]),
        ([(2900, 0, GG)], ["loss", "win"]),  # the saver's own exit is not recorded
        ([], ["unknown", "unknown"]),
    ],
)
def test_duels(extra, expected):
    assert results(game("Ann", "Bob", extra=extra)) == expected


def test_the_evidence_is_given():
    assert summarize(parsed(duel())).outcome.evidence == "Bob left at 2:05."


def test_the_saver_is_not_blamed_when_the_other_side_was_wiped_out():
    recording = game("Ann", "Bob", extra=[(50, 0, GG), (5000, 0, clicks.select(1))])
    recording.frames = 5010
    assert results(recording) == ["unknown", "unknown"]


def test_a_drop_is_a_disconnect_except_in_openbw():
    dropped = [(2900, 1, clicks.leave(6))]
    assert summarize(parsed(game("A", "B", extra=dropped))).outcome.ending == "disconnect"
    in_openbw = game("A", "B", extra=dropped, host=b"openbw game")
    assert summarize(parsed(in_openbw)).outcome.ending == "played out"


def test_nothing_is_known_against_a_computer():
    assert results(game("Ann", "AI", extra=[(2900, 0, GG)])) == ["unknown", "unknown"]


def test_an_observers_leave_decides_nothing():
    recording = game("Ann", "Obs", "Bob", idle=[1], extra=[(9, 1, LEAVE), (2900, 0, LEAVE)])
    assert results(recording) == ["loss", None, "win"]


def test_an_idle_human_among_computers_is_still_a_player():
    assert teams(game("Ann", "AI", "AI", idle=[0])) == [1, 2, 2]


def test_a_bot_that_never_moved_is_still_a_player():
    assert teams(game("Ann", "Bob", idle=[1])) == [1, 2]


def test_an_early_quitter_is_still_a_player():
    recording = game("A", "B", "C", "D", idle=[3], extra=[(90, 3, LEAVE)], forces=[1, 1, 2, 2])
    assert teams(recording) == [1, 1, 2, 2]


def test_melee_teams_need_both_to_ally():
    wishes = {0: [2], 2: [0, 1], 1: [3], 3: [1]}
    extra = [(100, slot, clicks.ally_with(slot, *allies)) for slot, allies in wishes.items()]
    assert teams(game("A", "B", "C", "D", extra=extra)) == [1, 2, 1, 2]


def test_a_team_loses_when_its_last_player_leaves():
    leaves = [(1000, 0, LEAVE), (2800, 2, LEAVE), (2900, 3, LEAVE)]
    recording = game("A", "B", "C", "D", extra=leaves, forces=[1, 1, 2, 2], game_type=15)
    assert results(recording) == ["win", "win", "loss", "loss"]


def test_a_free_for_all_that_goes_on_is_undecided():
    recording = game("A", "B", "C", extra=[(2000, 0, LEAVE)], game_type=3)
    assert results(recording) == ["unknown"] * 3


@pytest.mark.parametrize(
    ("bodies", "effective"),
    [
        ([clicks.produce(item_named("scv"))] * 8, 5),
        ([clicks.recall_group(1)] * 4, 2),
        ([clicks.select(1), clicks.select(2), clicks.select(3)], 1),
        ([clicks.assign_group(1), clicks.assign_group(1), clicks.assign_group(2)], 2),
        ([clicks.produce(item_named("stim"))] * 2 + [b"\x31"], 1),
        ([clicks.produce(item_named("pylon"))] * 3, 3),
        ([clicks.produce(item_named("depot"))] * 3, 1),
    ],
)
def test_apm_of_one_minute(bodies, effective):
    extra = [(1429 - len(bodies) + n, 0, body) for n, body in enumerate(bodies, 1)]
    player = summarize(parsed(game("A", "B", idle=[0], extra=[(5, 0, GG), *extra]))).players[0]
    assert (player.apm, player.eapm) == (len(bodies), effective)


def test_a_real_two_on_two_with_an_observer(shared_data):
    summary = summarize(read_replay(shared_data / "replays/wcg2003/F_Korea_Kazakstan.rep"))
    assert sorted(player.team or 0 for player in summary.players) == [0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (0, 0, 0, 1)],
)
def test_wilson_interval_against_newcombes_examples(wins, games, low, high):
    assert wilson_interval(wins, games) == pytest.approx((low, high), abs=5e-5)


def test_actions_are_counted_by_the_minute():
    # 1:00 falls between frames 1428 and 1429. Chat is no action.
    select, chat = clicks.select(7), clicks.say(0, b"gl")
    acts = [
        (0, 0, select),
        (1428, 0, select),
        (1429, 0, select),
        (1500, 0, chat),
        (4300, 0, select),
    ]
    replay = parsed(game("Ann", "Bob", extra=acts, idle=[0, 1], frames=9000))
    assert actions_by_minute(replay) == {0: [2, 1, 0, 1], 1: []}


@pytest.mark.parametrize("samples", [2, 3, 4, 5, 30, 31, 5000])
def test_students_t_agrees_with_scipy(samples):
    assert t_95(samples) == pytest.approx(stats.t.ppf(0.975, samples - 1), rel=1e-9)
