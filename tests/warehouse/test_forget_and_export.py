import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl
import pytest

from comsat import queries
from comsat.analytics import OpeningRules
from comsat.parsers import RecordOptions
from comsat.warehouse import WarehouseError, add_alias, export_tables, forget, ingest
from tests.records.files import steamhammer, write
from tests.support import COPIES, SAMPLES, comsat, content, duel, game, save


@pytest.fixture
def copy(sample_db, db):
    return Path(shutil.copy(sample_db, db))


@pytest.mark.parametrize("gone", ["results", "Lingstorm", "03_Ironclad_vs_Lingstorm.rep"])
def test_forgetting_is_as_if_it_had_never_been_ingested(copy, tmp_path, gone):
    assert forget(copy, SAMPLES / gone).games == 0  # other sources tell of each game
    ingest(
        [p for p in SAMPLES.iterdir() if p.name not in (gone, f"{gone}.cvis", "README.md")],
        tmp_path / "b.duckdb",
    )
    assert content(copy) == content(tmp_path / "b.duckdb")


def test_forgetting_everything_and_ingesting_it_again(copy, sample_db):
    assert (
        "Would forget 101 sources and 69 games"
        in comsat("forget", SAMPLES, "--dry-run", "--db", copy).stdout
    )
    assert content(copy) == content(sample_db)
    forget(copy, [SAMPLES])
    assert [table for table, rows in content(copy).items() if rows] == ["items"]
    ingest(SAMPLES, copy)
    assert content(copy) == content(sample_db)


def test_the_shorter_copy_takes_over(tmp_path, db):
    longer, shorter = (
        save(tmp_path / "a.rep", duel()),
        save(tmp_path / "b.rep", game("Ann", "Bob", frames=2000)),
    )
    assert ingest([longer, shorter], db).total_games == 1
    forget(db, longer)
    assert queries.games(db).select("frames", "winner").rows() == [(2000, None)]


def test_missing_files_and_copies(tmp_path, db):
    files = [save(tmp_path / f"in/{n}.rep", duel(seed=n // 2)) for n in range(3)]
    ingest(tmp_path / "in", db)
    files[0].unlink()
    files[2].unlink()
    assert forget(db, missing=True) == (1, 1, 1)
    assert queries.sources(db)["path"].to_list() == [str(files[1])]
    with pytest.raises(WarehouseError, match="Nothing was ingested"):
        forget(db, tmp_path / "i")


def test_what_was_overwritten_goes_only_with_its_own_path(tmp_path, db):
    for seed in (1, 2):
        ingest(save(tmp_path / "live/LastReplay.rep", duel(seed=seed, frames=3000 * seed)), db)
    ingest(save(tmp_path / "backup/a.rep", duel(seed=1)), db)
    assert forget(db, tmp_path / "backup") == (0, 0, 1)
    ingest((tmp_path / "live").rename(tmp_path / "moved"), db)
    assert forget(db, missing=True).games == 0
    assert forget(db, tmp_path / "moved").games == 1
    assert forget(db, tmp_path / "live").games == 1


@pytest.mark.skipif(os.name != "posix", reason="making links needs a privilege on Windows")
def test_a_forgotten_folder_takes_its_writer_and_its_links_along(tmp_path, db):
    write(tmp_path / "in/om_Ann.txt", steamhammer())
    (tmp_path / "in/more").symlink_to(save(tmp_path / "other/a.rep", duel()).parent)
    ingest(tmp_path / "in", db, records=RecordOptions("Wrong"))
    assert "A path is empty" in comsat("forget", "", "--db", db, cwd=tmp_path).stderr
    assert forget(db, tmp_path / "in").games == 2
    ingest(tmp_path / "in", db)
    assert "Steamhammer" in queries.standings(db)["player"]


def test_parquet(sample_db, tmp_path):
    folder = tmp_path / "it's [here]"
    for _ in range(2):
        export_tables(sample_db, folder)
    assert {path.stem for path in folder.iterdir()} == content(sample_db).keys() - COPIES.keys()
    steps = pl.read_parquet(folder / "build_steps.parquet", glob=False)
    assert steps.sort(pl.all()).equals(queries.sql(sample_db, "FROM build_steps").sort(pl.all()))
    mine = write(folder / "games.parquet", "mine")
    assert "--force" in comsat("export", folder, "--db", sample_db).stderr
    assert mine.read_text() == "mine"


def test_the_queries_follow_aliases_rules_and_map_names(copy, tmp_path):
    add_alias(copy, "Mutaflock", ["Lingstorm"])
    assert queries.opponents(copy, "Ironclad").filter(opponent="Mutaflock")["games"].item() == 8
    ingest(
        [], copy, rules=OpeningRules('[[opening]]\nname = "Any"\nrace = "Terran"\nwhen = ["rax"]')
    )
    assert "Any" in queries.openings(copy, "Ironclad")["opening"]
    spaced = " ".join(name := queries.matches(copy)["map"].min().replace(" ", ""))
    ingest(write(tmp_path / "more.csv", f"winner,loser,map\nAnn,Bob,{spaced}"), copy)
    assert {spaced} == {
        map_ for map_ in queries.matches(copy)["map"] if map_.replace(" ", "") == name
    }
    assert content(copy)["meeting_rows"]


def test_busy_readers_give_way_to_an_ingest(copy, tmp_path):
    done = threading.Event()

    def read_until_it_is_in():
        while not done.is_set():
            queries.standings(copy)

    with ThreadPoolExecutor(6) as threads:
        readers = [threads.submit(read_until_it_is_in) for _ in range(6)]
        try:
            assert ingest(save(tmp_path / "a.rep", duel()), copy).new_games == 1
        finally:
            done.set()
    assert [reader.exception() for reader in readers] == [None] * 6
