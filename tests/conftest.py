import json
import os
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from comsat.warehouse import ingest
from comsat.warehouse.ingesting.parallel.compiling import compile_once
from comsat.warehouse.ingesting.parallel.workers import Workers
from tests.support import SAMPLES, SHARED_DATA

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process would compile Comsat again


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Before a whole run, the cores share the compile. Each worker would otherwise do all of it."""
    config = session.config
    is_narrowed = any(map(config.getoption, ("keyword", "collectonly")))
    if config.args == ["tests"] and not (is_narrowed or hasattr(config, "workerinput")):
        with closing(Workers(None)) as workers:
            compile_once(workers, None)


def missing(reason):
    """Skip, except in CI, where everything has to be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        missing("needs the real replays in ../shared/data, which are not ours to publish")
    return SHARED_DATA


@pytest.fixture(scope="session")
def screp_reference(shared_data):
    lines = (shared_data / "replays/screp-reference.jsonl").read_text("utf-8").splitlines()
    return {entry["file"]: entry for entry in map(json.loads, lines)}


@pytest.fixture(scope="session")
def corpus_db(shared_data, tmp_path_factory):
    db = tmp_path_factory.mktemp("corpus") / "corpus.duckdb"
    ingest(shared_data / "replays", db)
    return db


@pytest.fixture(scope="session")
def sample_db(tmp_path_factory):
    db = tmp_path_factory.mktemp("samples") / "samples.duckdb"
    ingest(SAMPLES, db)
    return db


@pytest.fixture
def db(tmp_path):
    return tmp_path / "comsat.duckdb"


@pytest.fixture(scope="session")
def _empty_db(tmp_path_factory):
    ingest([], db := tmp_path_factory.mktemp("empty") / "empty.duckdb")
    return db


@pytest.fixture
def empty_warehouse(db, _empty_db):
    """Puts one at `db`, whose migrations would take as long as a small ingest."""
    shutil.copy(_empty_db, db)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    executable = next(filter(None, map(shutil.which, names)), None)
    if not executable:
        missing("needs Chromium, Chrome or Edge on the PATH")
    with sync_playwright() as playwright:
        one_renderer = ["--renderer-process-limit=1", "--disable-site-isolation-trials"]
        browser = playwright.chromium.launch(executable_path=executable, args=one_renderer)
        yield browser
        browser.close()
