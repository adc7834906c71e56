"""Which games a book takes, and how it reaches a bot."""

import json
import shutil
from itertools import groupby

import pytest

from comsat import queries
from comsat.analytics import OpeningRules, Step
from comsat.analytics.books.soundness import book_end_frame, has_early_defence
from comsat.broodwar import Race, item_named, parse_time
from comsat.warehouse import connect
from tests.support import comsat


def steps(*timed):
    return [Step(item_named(name), parse_time(time), 9) for name, time in timed]


@pytest.fixture(scope="module")
def real_book(corpus_db):
    return queries.book(corpus_db)


def maps_of(db, entries):
    return {queries.game(db, entry.game_id)["map"].item() for entry in entries}


def test_a_book_takes_won_games_on_ordinary_maps(corpus_db, real_book):
    assert len({entry.matchup for entry in real_book}) == 9
    assert not {"Gorky Park", "Big Game Hunters", "Blood Bath"} & maps_of(corpus_db, real_book)
    for entry in real_book:
        player = queries.game_players(corpus_db, entry.game_id).filter(slot=entry.slot)
        assert (player["result"].item(), entry.marks) == ("win", ())
        assert player["eapm"].item() >= 60
        assert entry.opening_wins >= 2
    assert {"island map", "too few games"} < {opening.reason for opening in real_book.left_out}


def test_openings_are_ranked_first_and_follow_ups_within_them(real_book):
    against_protoss = [entry for entry in real_book if entry.matchup == "ZvP"]
    openings = [name for name, _ in groupby(entry.opening for entry in against_protoss)]
    assert openings[0] == "11 Hatch"  # 4-0, with four follow-ups
    assert len(openings) == len(set(openings)) < len(against_protoss)


def test_each_build_has_the_unit_in_its_name(real_book):
    units = {"Hydra": "hydra", "Muta": "muta", "Lurker": "lurker", "Reaver": "reaver"}
    units |= {"Observer": "observer", "Dark Templar": "dt", "Corsair": "corsair"}
    pairs = [
        (e, item_named(unit)) for e in real_book for word, unit in units.items() if word in e.name
    ]
    assert len(pairs) > 15
    assert [e.name for e, unit in pairs if all(it.item is not unit for it in e.build.items)] == []


def test_a_named_map_gives_its_builds(corpus_db):
    assert maps_of(corpus_db, queries.book(corpus_db, map="Gorky")) == {"Gorky Park"}


def test_islands_show_in_how_they_are_played_too(corpus_db, db):
    shutil.copy(corpus_db, db)
    with connect(db, write=True) as connection:
        connection.execute("DELETE FROM report_stories")
    assert "Gorky Park" not in maps_of(db, queries.book(db, race=Race.TERRAN))


def test_a_matchup_with_nothing_sound_gets_what_there_is_with_marks(sample_db):
    entries = queries.book(sample_db, matchup="ZvZ")
    assert entries
    assert all("too few games" in entry.marks for entry in entries)
    assert queries.book(sample_db, matchup="ZvZ", min_games=3) == []
    assert queries.book(sample_db, min_eapm=300) == []
    assert all(not entry.marks for entry in queries.book(sample_db, matchup="ZvZ", min_games=1))


def test_until_is_a_time_or_a_day(sample_db, tmp_path):
    first = queries.games(sample_db, source="replay")["played_at"].min().date()
    done = comsat("book", "--db", sample_db, "--out", tmp_path, "--until", first, "--until", "3:00")
    rows = json.loads((tmp_path / "index.json").read_bytes())["builds"]
    days = {queries.game(sample_db, row["game_id"])["played_at"].item().date() for row in rows}
    assert (days, {row["until_frame"] for row in rows}) == ({first}, {parse_time("3:00")})
    assert "No sound build" in done.stderr


def test_early_defence():
    assert has_early_defence(steps(("ling", "2:50")))
    assert has_early_defence(steps(("marine", "2:20"), ("bunker", "3:50")))
    assert not has_early_defence(steps(("marine", "2:20"), ("vulture", "4:10")))
    assert not has_early_defence(steps(("goon", "3:40"), ("goon", "3:50")))


def test_a_build_goes_on_until_it_has_what_it_is_named_for():
    def end_frame(*timed):
        return book_end_frame(OpeningRules(), Race.PROTOSS, ["Reaver"], steps(*timed))

    assert end_frame(("support bay", "5:00"), ("reaver", "5:30")) == parse_time("7:00")
    assert end_frame(("support bay", "6:50"), ("reaver", "7:40")) == parse_time("7:40")


@pytest.mark.parametrize(
    ("bot", "race"),
    [
        ("steamhammer-2", "Zerg"),
        ("steamhammer-3", "Zerg"),
        ("locutus", "Protoss"),
        ("ualbertabot", "Terran"),
    ],
)
def test_a_book_and_its_choices_load_together(sample_db, tmp_path, bot, race):
    player = {"Zerg": "Mutaflock", "Protoss": "Goonsquad", "Terran": "Ironclad"}[race]
    comsat(
        "book",
        "--db",
        sample_db,
        "--bot",
        bot,
        "--race",
        race,
        "--advise",
        player,
        "--out",
        tmp_path,
    )
    strategy = json.loads((tmp_path / f"{bot}-{race.lower()}.json").read_bytes())["Strategy"]
    choices = [by_race[race] for by_race in strategy["EnemySpecificStrategy"].values()]
    names = {c if isinstance(c, str) else it["Strategy"] for c in choices for it in c}
    assert len(choices) == (3 if bot == "ualbertabot" else 5)  # which has no name left for a TvP
    assert names <= strategy["Strategies"].keys()
    assert ("warpfield" in strategy["EnemySpecificStrategy"]) == (bot == "locutus")
    assert comsat("check-build", tmp_path).returncode == 0


def test_advice_names_the_books_keys(sample_db, tmp_path):
    comsat(
        "book", "--db", sample_db, "--race", "Terran", "--format", "steamhammer", "--out", tmp_path
    )
    keys = json.loads((tmp_path / "steamhammer-terran.json").read_bytes())["Strategy"]["Strategies"]
    advise = "advise", "--db", sample_db, "--player", "Ironclad"
    block = json.loads(comsat(*advise, "--format", "steamhammer").stdout)["Strategy"]
    named = {
        it["Strategy"] for by in block["EnemySpecificStrategy"].values() for it in by["Terran"]
    }
    assert "TvZ_SiegeExpand" in named <= keys.keys()
    assert "(TvZ_" in comsat(*advise, "--opponent", "Mutaflock", "--book", tmp_path).stdout


def test_a_configuration_is_copied_and_never_overwritten(sample_db, tmp_path):
    mine = {"Race": "Zerg", "OpeningBuildOrder": ["spawning pool"]}
    strategy = {"UsePlanRecognizer": True, "TvZ": "Other", "Strategies": {"4Pool": mine}}
    original = tmp_path / "Steamhammer_3.5.json"
    original.write_text(
        text := json.dumps({"Micro": {"Ünit": 1.5}, "Strategy": strategy}), "utf-8-sig"
    )
    book = "book", "--db", sample_db, "--race", "Zerg", "--bot", "steamhammer", "--config", original
    refused = comsat(*book, "--out", tmp_path, "--force")
    assert (refused.returncode, "would overwrite" in refused.stderr) == (1, True)
    assert comsat(*book, "--out", tmp_path / "BO").returncode == 0
    copy = json.loads((tmp_path / "BO" / original.name).read_text("utf-8"))
    assert copy["Micro"] == {"Ünit": 1.5}
    assert copy["Strategy"].items() >= {"UsePlanRecognizer": True, "TvZ": "Other"}.items()
    assert copy["Strategy"]["Strategies"]["4Pool"] == mine
    assert copy["Strategy"]["ZvT"]["Zerg"][0]["Strategy"] in copy["Strategy"]["Strategies"]
    assert original.read_text("utf-8-sig") == text


def test_kasobots_strategies_name_its_openers_and_go_on_with_their_research(sample_db, tmp_path):
    comsat("book", "--db", sample_db, "--bot", "kasobot", "--out", tmp_path)
    config = json.loads((tmp_path / "kasobot-openers-terran.json").read_bytes())
    strategies = {strategy["name"]: strategy for strategy in config["strategies"]}
    against_protoss = strategies[config["strategy"]["default"]["p"]]
    assert config["openers"][against_protoss["opener"]][:2] == ["scv $5", "depot"]
    assert "tank_siege_mode" in against_protoss["tech"]
    assert "tank" in against_protoss["units"]


def test_a_bot_plays_only_its_races(sample_db, tmp_path):
    done = comsat(
        "book", "--db", sample_db, "--bot", "locutus", "--race", "Zerg", "--out", tmp_path
    )
    assert "Locutus plays only Protoss" in done.stderr


def test_a_later_book_leaves_other_matchups_and_merged_configurations(sample_db, tmp_path):
    (config := tmp_path / "mine.json").write_text('{"Strategy": {}}')
    out = tmp_path / "BO"
    book = "book", "--db", sample_db, "--race", "Terran", "--bot", "steamhammer", "--out", out
    comsat(*book, "--config", config, "--advise", "Ironclad")
    comsat(*book, "--matchup", "TvZ")
    comsat(*book, "--matchup", "TvP")
    names = {"index.json", "mine.json", "steamhammer-tvz.json", "steamhammer-tvp.json"}
    assert {path.name for path in out.iterdir()} == names


def test_a_configuration_of_another_version_is_refused(sample_db, tmp_path):
    (config := tmp_path / "Steamhammer_2.4.2.json").write_text('{"Strategy": {}}')
    done = comsat(
        "book",
        "--db",
        sample_db,
        "--bot",
        "steamhammer",
        "--config",
        config,
        "--out",
        tmp_path / "BO",
    )
    assert "Give --bot steamhammer-2." in done.stderr


def test_a_choice_of_an_opening_that_is_not_there_fails(tmp_path):
    openings = {"Pool": {"Race": "Zerg", "OpeningBuildOrder": ["spawning pool"]}}
    choice = {"Zerg": [{"Weight": 1, "Strategy": "Pool"}, {"Weight": 1, "Strategy": "Hatch"}]}
    (tmp_path / "a.json").write_text(
        json.dumps({"Strategy": {"ZvT": choice, "Strategies": openings}})
    )
    done = comsat("check-build", tmp_path)
    assert (done.returncode, done.stderr.count("It chooses"), "'Hatch'" in done.stderr) == (
        1,
        1,
        True,
    )
