import pytest

from comsat.dashboards import create_app
from comsat.warehouse import connect, ingest
from tests.dashboards.client import Client, listening
from tests.records.files import write
from tests.support import HOSTILE, KOREAN, SAMPLES, comsat, duel, save, serving
from tools import clicks


@pytest.fixture(scope="session")
def samples(sample_db):
    with serving("--db", sample_db) as url:
        yield url


@pytest.fixture(scope="module")
def client(sample_db):
    with connect(sample_db):  # a warehouse that is already open answers twice as fast
        yield Client(sample_db)


@pytest.fixture(scope="session")
def corpus(corpus_db):
    with listening(create_app(corpus_db)) as port:
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(scope="session")
def site(hostile_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert comsat("dashboard", "--db", hostile_db, "--export", folder).returncode == 0
    return folder


@pytest.fixture(scope="session")
def hostile(hostile_db):
    with connect(hostile_db), listening(create_app(hostile_db)) as port:
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(scope="session")
def hostile_db(tmp_path_factory):
    """A few of the samples, and names that try to be markup, formulas and paths."""
    folder = tmp_path_factory.mktemp("private-folder")
    recording = duel(KOREAN, "<img src=x>")
    recording.commands.append(recording.commands[-1]._replace(body=clicks.say(1, HOSTILE.encode())))
    save(folder / "a.rep", recording)
    rows = [f"{HOSTILE},{KOREAN},{HOSTILE},{HOSTILE}", f"=1+1,{HOSTILE},../x,%{{x}}"] * 5
    write(folder / "b.csv", "\n".join(["winner,loser,map,winner opening", *rows]))
    write(folder / "broken.rep", "<html>")
    write(folder / "notes.doc", "private")
    db = folder.parent / "hostile.duckdb"
    ingest(
        [
            folder,
            *SAMPLES.glob("*_Ironclad_vs_Goonsquad.rep"),
            SAMPLES / "19_Goonsquad_vs_Ironclad.rep",
        ],
        db,
    )
    return db


@pytest.fixture(scope="session")
def context(browser):
    """One for all tests, so that Plotly is loaded and compiled once for each server."""
    with browser.new_context() as context:
        context.new_page()  # or the renderer would end with each test's page
        yield context


@pytest.fixture
def page(context):
    """A page that fails its test on any console error, dialog, or request to another machine."""
    page = context.new_page()
    problems, requests = [], []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert problems == []
    assert all(url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")) for url in requests)
