"""The scouting report. What the samples' bots play is in tools/samples/ladder.py."""

import csv
import html
import json
import re

import pytest

from comsat import queries
from comsat.broodwar import format_time
from comsat.warehouse import ingest
from tests.dashboards.client import Client
from tests.records.files import steamhammer, write
from tests.support import comsat, duel, save


def findings(db, opponent, topic, **given):
    return queries.report(db, opponent, **given).rows.filter(topic=topic)


def test_a_build_has_its_count_its_unit_and_its_tell(sample_db):
    rows = findings(sample_db, "Lingstorm", "build", matchup="TvZ")
    muta, rush = rows.to_dicts()
    played = queries.sql(
        sample_db,
        "SELECT game_id, own_opening FROM players JOIN games USING (game_id)"
        " WHERE name = 'Lingstorm' AND matchup = 'TvZ' ORDER BY played_at",
    )
    assert rush["game_ids"] == played.filter(own_opening="4Pool")["game_id"].to_list()
    assert (muta["games"], rush["games"], rush["of_games"]) == (5, 3, 8)
    steps = queries.build_order(sample_db, muta["game_ids"][0], player="Lingstorm")
    ready = format_time(steps.filter(name="Zerg_Mutalisk")["complete_frame"].min())
    assert muta["finding"].startswith(f"9 Pool into 1 Hatch Muta, 5 of 8. Mutalisks at {ready}.")
    assert "The Extractor at 1:17 gives it away" in muta["finding"]  # a 4 Pool takes no gas
    assert "Zerglings. The Spawning Pool at 0:37 gives it away" in rush["finding"]


def test_rows_keep_to_one_matchup_at_a_time(sample_db):
    assert queries.report(sample_db, "Mutaflock").rows["matchup"].rle().len() == 3


def test_cheese_and_expansions(sample_db):
    assert "A Zergling rush" in findings(sample_db, "Lingstorm", "cheese")["finding"][0]
    assert findings(sample_db, "Mutaflock", "cheese")["finding"].str.starts_with("No rush").all()
    assert findings(sample_db, "Lingstorm", "expansion")["finding"].str.contains("one base").all()
    assert findings(sample_db, "Mutaflock", "expansion")["finding"].str.contains("Third at").all()


def table(tmp_path, db, rows):
    header = "player,opponent,result,opening,opponent_opening,length\n"
    ingest(write(tmp_path / "games.csv", header + "\n".join(rows)), db)


def test_what_they_do_after_a_loss_and_what_beats_them(tmp_path, db):
    rounds = ["Ann,Bob,loss,Mech,Muta,12:00", "Ann,Bob,win,Bio,Muta,10:00"]
    table(tmp_path, db, [*rounds, "Ann,Bob,loss,Mech,4 Pool,3:00"] * 4)
    [after] = findings(db, "Bob", "after a loss").to_dicts()
    assert "changed openings in 4 of 4, to 4 Pool" in after["finding"]
    assert findings(db, "Bob", "beaten by")["finding"].to_list() == ["Bio beat them in 4 of 4."]
    assert findings(db, "Bob", "cheese")["games"].to_list() == [4]  # the wins in three minutes
    assert "need replays" in queries.report(db, "Bob").basis


def test_what_has_changed_lately(tmp_path, db):
    table(tmp_path, db, ["Ann,Bob,win,Bio,Muta,9:00"] * 15 + ["Ann,Bob,loss,Bio,Lurker,9:00"] * 10)
    switch, results = findings(db, "Bob", "lately")["finding"]
    assert switch.startswith("From game 16 of 25, they moved from Muta to Lurker (10 of 10")
    assert results == "From game 16 of 25, they won 10 of 10 (100%), after 0 of 15 (0%)."


def test_records_and_running_totals_say_what_they_allow(tmp_path, db):
    write(tmp_path / "write/om_Bob.txt", steamhammer(frames=9000) + steamhammer(won=0))
    write(tmp_path / "write/Cat.txt", "Rush 5 2\n")
    ingest(tmp_path, db)
    assert "as their opponents saw it" in findings(db, "Bob", "build")["finding"][0]
    rows = queries.report(db, "Cat").rows
    assert rows["games"].to_list() == [7, 7]
    assert "they won 2 and lost 5" in rows["finding"][0]
    assert "with Rush in 5 of 7" in rows["finding"][1]


def test_a_player_who_never_met_them_gets_the_games_of_their_race(tmp_path, db):
    save(tmp_path / "a.rep", duel("Ann", "Bob"))
    save(tmp_path / "b.rep", duel("Cat", "Dan", seed=5))
    ingest(tmp_path, db)
    found = queries.report(db, "Bob", player="Cat")
    assert found.rows.equals(queries.report(db, "Bob").rows)
    assert found.basis.startswith("No game with Cat fits")


@pytest.mark.parametrize("output", ["json", "csv"])
def test_the_command_prints_the_rows(sample_db, output):
    text = comsat("report", "--opponent", "mutaflock", "--db", sample_db, "--format", output).stdout
    rows = json.loads(text) if output == "json" else list(csv.DictReader(text.splitlines()))
    expected = queries.report(sample_db, "Mutaflock").rows["topic", "finding", "games"].rows()
    assert [(row["topic"], row["finding"], int(row["games"])) for row in rows] == expected


def test_names_stay_text_in_markdown(tmp_path, db):
    ingest(write(tmp_path / "a.csv", "winner,loser\n[x](y)<b>,*Bob*\nCat,*Bob*\n"), db)
    text = comsat("report", "--opponent", "*Bob*", "--db", db, "--format", "markdown").stdout
    assert text.startswith("# \\*Bob\\*\n")
    assert r"\[x\](y)\<b\> beat them in 1 of 1." in text


def test_every_real_player_has_a_report_and_a_named_strategy(corpus_db):
    [(named, of)] = queries.sql(
        corpus_db,
        "SELECT count(*) FILTER (strategy LIKE '% into %'), count(*)"
        " FROM players JOIN games USING (game_id) WHERE duel AND NOT computer AND frames > 7143",
    ).rows()
    assert named > 0.97 * of > 500
    for name in queries.standings(corpus_db).filter(games=3)["player"]:
        rows = queries.report(corpus_db, name).rows
        assert rows.filter(topic="record")["games"].sum() == 3
        assert (rows["games"] <= rows["of_games"]).all()


@pytest.mark.parametrize("whose", [{}, {"player": "Ironclad"}])
def test_the_page_has_each_finding_and_leads_to_its_games(sample_db, whose):
    client, found = Client(sample_db), queries.report(sample_db, "Mutaflock", **whose)
    assert client.get("/api/report", opponent="Mutaflock", **whose).json() == found.rows.to_dicts()
    page = html.unescape(client.get("/opponent", opponent="Mutaflock", **whose).text)
    for row in found.rows.filter(topic="build").to_dicts():
        [address] = re.findall(re.escape(row["finding"]) + ' <a href="(.*?)"', page)
        listed = client.get(address).table("games")
        assert sorted(game["game_id"] for game in listed) == sorted(row["game_ids"])
    likeliest = queries.predict_plan(
        sample_db, "Mutaflock", matchup=found.rows["matchup"][0], **whose
    )
    assert f"Expect</h2><b>{likeliest.rows.filter(kind='strategy')['name'][0]}</b>" in page
