import polars as pl

from comsat import queries
from comsat.analytics import Step
from comsat.analytics.mechanics.production_gaps import production_gaps
from comsat.broodwar import item_named
from comsat.warehouse import ingest
from tests.support import SAMPLES, game, save
from tools import clicks


def stored(db, recording):
    ingest(save(db.with_name("a.rep"), recording), db)
    return queries.games(db)["game_id"].item()


def test_hotkeys_are_counted_with_what_they_make(db):
    extra = [(2, 0, clicks.assign_group(4)), (2, 1, clicks.assign_group(0))]
    extra += [(frame, 0, clicks.recall_group(4)) for frame in (5, 300, 600)]
    extra += [(frame, 0, clicks.aim(40, 90, 90)) for frame in range(601, 621)]  # its rally point
    extra += [(700, 0, clicks.recall_group(7))]  # which was never set
    game_id = stored(db, game("Ann", "Bob", extra=extra))
    assert queries.hotkeys(db, game_id).drop("slot").rows() == [
        ("Ann", 4, 1, 3, 2, "Terran_SCV"),
        ("Bob", 0, 1, 0, 2, None),
    ]
    [ann, _] = queries.mechanics(db, game_id).to_dicts()
    assert (ann["groups"], ann["hotkey_share"]) == (1, round(4 / 36, 3))


def test_an_order_over_a_screen_from_the_last_is_a_switch(db):
    places = [
        (100, 100, 100),
        (200, 700, 100),
        (300, 1400, 100),
        (1500, 1400, 600),
        (1600, 1400, 700),
    ]
    game_id = stored(
        db,
        game("Ann", "Bob", extra=[(frame, 0, clicks.right_click(x, y)) for frame, x, y in places]),
    )
    assert queries.minute_actions(db, game_id).filter(player="Ann")["switches"].to_list() == [1, 1]


def test_gaps_lie_between_the_first_and_the_last_of_a_kind():
    starts = [
        ("scv", 0),
        ("scv", 400),
        ("marine", 900),
        ("depot", 950),
        ("scv", 1000),
        ("marine", 1100),
    ]
    steps = [Step(item_named(name), frame, 0, frame + 300) for name, frame in starts]
    assert list(production_gaps(steps)) == [("workers", 700, 1000)]


def test_alliances_begin_and_end_for_one_side_at_a_time(db):
    extra = [
        (100, 0, clicks.ally_with(0, 1)),
        (150, 1, clicks.ally_with(0, 1)),
        (900, 0, clicks.ally_with(0, 2)),
        (2000, 2, clicks.leave()),
    ]
    game_id = stored(db, game("Ann", "Bob", "Cat", extra=extra))
    assert queries.alliances(db, game_id)["player", "ally", "frame", "end_frame"].rows() == [
        ("Ann", "Bob", 100, 900),
        ("Bob", "Ann", 150, None),
        ("Ann", "Cat", 900, 2000),
    ]


def test_partners_who_share_an_army_stay_allied(db):
    team_melee = {"forces": [1, 1, 2, 2], "game_type": 11}
    victory_box = [(500, 0, clicks.ally_with(0))]
    game_id = stored(db, game("Ann", "Bob", "Cat", "Dan", extra=victory_box, **team_melee))
    assert queries.alliances(db, game_id)["player", "ally", "frame", "end_frame"].rows() == [
        (one, other, 0, None)
        for one, other in (("Ann", "Bob"), ("Bob", "Ann"), ("Cat", "Dan"), ("Dan", "Cat"))
    ]


def test_the_mix_is_what_was_made_until_the_fighting_and_adds_up_to_the_army(sample_db):
    game_id = queries.games(sample_db, source=str(SAMPLES / "04_Ironclad_vs_Goonsquad.rep"))[
        "game_id"
    ].item()
    mix, steps = queries.army_mix(sample_db, game_id), queries.build_order(sample_db, game_id)
    early = mix.filter(pl.col("frame") < queries.fights(sample_db, game_id)["frame"].min())
    assert early["units"].sum()
    for slot, name, frame, units in early["slot", "name", "frame", "units"].rows():
        made = steps.filter(slot=slot, name=name)["complete_frame"]
        assert (made <= frame - 100).sum() <= units <= (made <= frame + 100).sum()
    totals = mix.group_by("slot", "frame").agg(pl.col("value").sum())
    both = totals.join(queries.states(sample_db, game_id), ["slot", "frame"])
    assert both.height == totals.height
    assert (both["value"] - both["army_value"]).abs().mean() < 0.1 * both["army_value"].mean()
