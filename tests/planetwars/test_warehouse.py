import json

import pytest

from comsat import queries
from comsat.parsers import RecordOptions, read_planetwars
from comsat.queries.session import read_session
from comsat.warehouse import forget, ingest
from tests.planetwars.games import won_by, wrapped
from tests.records.files import write
from tests.support import SAMPLES, comsat, content, duel, save


def records(db, **options):
    return sorted(queries.standings(db, **options)["player", "wins", "losses"].rows())


def test_the_two_games_never_mix(db, tmp_path):
    save(tmp_path / "in/a.rep", duel("Ann", "Bob"))
    write(tmp_path / "in/write/Cat.txt", "Rush 5 2\n")
    ingest(tmp_path / "in", db, records=RecordOptions("Ann"))
    before, answers = content(db), (records(db), queries.overview(db))
    for number in (1, 2):
        write(tmp_path / f"in/{number}.txt", wrapped(won_by(2), "Ann", "bob", number))
    summary = ingest(tmp_path / "in", db)
    assert (summary.new_games, summary.new_planetwars_games) == (0, 2)
    after = content(db)
    changed = {table for table in after if after[table] != before[table]}
    assert changed == {"sources", "planetwars_games", "planetwars_players", "planetwars_findings"}
    with read_session(db):
        assert records(db, game="planetwars") == [("Ann", 0, 2), ("bob", 2, 0)]
        assert (records(db), queries.overview(db)) == answers
    with pytest.raises(queries.QueryError):
        queries.opponents(db, "Cat", game="planetwars")


def test_copies_are_one_game_with_the_sites_names(db, tmp_path):
    write(tmp_path / "in/bare.txt", won_by(1))
    write(tmp_path / "in/page.htm", f"<html><script>var data = '{won_by(1)}';</script>")
    ingest(tmp_path / "in", db)
    assert records(db, game="planetwars") == [("Player 1", 1, 0), ("Player 2", 0, 1)]
    ingest(site := write(tmp_path / "in/site.txt", wrapped(won_by(1))), db)
    assert records(db, game="planetwars") == [("Ann", 1, 0), ("Bob", 0, 1)]
    assert forget(db, [site]).games == 0
    assert forget(db, [tmp_path / "in"]).games == 1


def test_names_come_from_the_options(db, tmp_path):
    file = write(tmp_path / "game.txt", won_by(2))
    assert "1 game of Planet Wars" in comsat("ingest", file, "--db", db, "--as", "Mine").stdout
    assert records(db, game="planetwars") == [("Mine", 0, 1), ("Player 2", 1, 0)]
    comsat("ingest", file, "--db", db, "--players", "Mine, Rage")
    comsat("ingest", file, "--db", db)
    done = comsat(
        "opponents", "--player", "mine", "--game", "planetwars", "--db", db, "--format", "json"
    )
    assert [(row["opponent"], row["losses"]) for row in json.loads(done.stdout)] == [("Rage", 1)]


def test_an_overwritten_file_keeps_its_games_and_a_half_written_one_gives_way(db, tmp_path):
    for text in (won_by(1)[:-9], won_by(1), won_by(2, 100)):
        ingest(write(tmp_path / "generated.txt", text), db)
    assert queries.games(db, game="planetwars")["winner"].sort().to_list() == [
        "Player 1",
        "Player 2",
    ]


def test_the_stored_review_is_that_of_the_file(sample_db):
    file = read_planetwars(SAMPLES / "planetwars/7001.txt")
    [game_id] = queries.sql(
        sample_db, "SELECT game_id FROM planetwars_games WHERE site_id = '7001'"
    )["game_id"]
    assert queries.planetwars_game(sample_db, game_id).playback == file.playback
    stored = queries.sql(
        sample_db, f"SELECT finding FROM planetwars_findings WHERE game_id = '{game_id}'"
    )
    assert sorted(stored["finding"]) == sorted(queries.planetwars_review(file)["finding"])


def test_reviews_are_summed_up_by_opponent(sample_db):
    games = [read_planetwars(path) for path in SAMPLES.glob("planetwars/7*.txt")]
    met = [game for game in games if set(game.names.values()) == {"Sniper", "Grabber"}]
    snipes = sum(
        queries.planetwars_review(game).filter(kind="snipe", player="Sniper").height for game in met
    )
    [row] = queries.planetwars_summary(sample_db, "Sniper", "Grabber").to_dicts()
    assert (row["games"], row["snipes"]) == (3, snipes)
    assert queries.planetwars_summary(sample_db, "Grabber", "Sniper")["sniped"].item() == snipes > 0


def test_a_saved_page_has_its_game_far_down(db, tmp_path):
    styles = "<html><style>" + "a {}\n" * 9000 + "</style>"
    write(tmp_path / "in/game.html", f"{styles}<script>var data = '{won_by(2)}'</script>")
    write(tmp_path / "in/other.html", styles)
    summary = ingest(tmp_path / "in", db)
    assert (summary.planetwars_games, summary.skipped, summary.failed) == (1, 1, [])
