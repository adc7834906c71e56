import html
import textwrap
from datetime import datetime

import pytest

from comsat.analytics.planetwars.outcome import outcome_of
from comsat.parsers import PlanetWarsError, read_planetwars
from comsat.parsers.planetwars.playback import Fleet, playback_text
from comsat.parsers.planetwars.reader import parse_planetwars
from tests.planetwars.games import BY_HAND, played, won_by, wrapped
from tests.records.files import write


def test_a_playback_string():
    playback = parse_planetwars(BY_HAND).playback
    assert (playback.turns, playback.planets[2], playback.players) == (4, (3, 0, 2), [1, 2])
    assert playback.states[1] == ((1, 2, 0), (15, 55, 10), (Fleet(1, 40, 0, 2, 3, 2),))


@pytest.mark.parametrize(
    "text",
    [
        BY_HAND.replace("1.30:", "1.30,:").removesuffix(":") + ",",  # as the server writes it
        f"Turn 1\nTurn 2\n{BY_HAND}\nPlayer 1 Wins!\n",
        BY_HAND[:50] + "\n" + BY_HAND[50:],
        f"{BY_HAND}Player 1 Wins!\n",
        "Turn 1\n" + BY_HAND.replace("|", "|Turn 2\n").replace("3.2:", "3.2:Turn 3\n"),
        f"<html><body><pre>{BY_HAND}</pre></body></html>",
        f"<html><script>\n var data = '{BY_HAND}';\n</script>",
        f'<html><script>var data = "playback_string={BY_HAND}\\n"</script>',
        wrapped(BY_HAND) + "using_compression=1\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_form_gives_the_same_game(tmp_path, text, encoding):
    file = write(tmp_path / "game.txt", text.replace("\n", "\r\n").encode(encoding))
    assert read_planetwars(file).playback == parse_planetwars(BY_HAND).playback


SITE = wrapped(BY_HAND, winner=22)


@pytest.mark.parametrize(
    "text",
    [
        SITE.replace("\n", " "),
        SITE.replace("=", " = "),
        textwrap.indent(SITE, "    "),
        f'<html><body><pre style="word-wrap: break-word">{SITE}</pre></body></html>',
        "<html><body>" + SITE.replace("\n", "<br />"),
        '<script>var data = "' + SITE.replace("\n", "\\r\\n") + '";</script>',
        "<script>var data = '" + "\\n".join(SITE.split("\n")[-2::-1]) + "';\ndraw=1</script>",
    ],
    ids=range(7),
)
def test_a_wrapper_keeps_its_fields_however_it_was_saved(text):
    assert parse_planetwars(text) == parse_planetwars(SITE)


def test_a_pages_own_variables_are_not_the_sites():
    page = f"<script>\ndraw=1\nvar data = '{BY_HAND}'</script><a href='game_id=9'>"
    assert parse_planetwars(page) == parse_planetwars(BY_HAND)


def test_one_name_is_kept_without_the_other():
    assert parse_planetwars(wrapped(BY_HAND, "", "Bob")).names == {1: "Player 1", 2: "Bob"}


def test_the_sites_page_has_names_and_a_result():
    escaped = html.escape(wrapped(BY_HAND, "a=b & <c>", winner=22), quote=False).replace(
        "\n", "\\n"
    )
    game = parse_planetwars(f'<script>visualizer.loadReplay("{escaped}");</script>', ["Ignored"])
    assert (game.names, game.map, game.site_id) == ({1: "a=b & <c>", 2: "Bob"}, "Map 7", "1")
    assert game.played_at == datetime(2010, 11, 2, 8, 30)
    assert outcome_of(game).results == {1: "loss", 2: "win"}


@pytest.mark.parametrize(
    ("text", "results", "ending"),
    [
        (won_by(2), ["loss", "win"], "played out"),
        (BY_HAND, ["unknown", "unknown"], "unknown"),
        (won_by(2)[:-3], ["unknown", "unknown"], "unknown"),
        (wrapped(BY_HAND, draw=1, winner=""), ["draw", "draw"], "unknown"),
        (BY_HAND + "0.30,2.75,0.32:", ["loss", "win"], "crash"),
        (
            playback_text(played([(0, 1, 9, 1), (5, 2, 8, 1)], [], 200)),
            ["win", "loss"],
            "turn limit",
        ),
        (
            playback_text(played([(0, 1, 9, 1), (5, 2, 9, 1)], [], 201)),
            ["draw", "draw"],
            "turn limit",
        ),
    ],
    ids=range(7),
)
def test_results(text, results, ending):
    outcome = outcome_of(parse_planetwars(text))
    assert (list(outcome.results.values()), outcome.ending) == (results, ending)


@pytest.mark.parametrize(
    "turn", ["1.35,2.7", "1.35,2.75,1.34,1.5.0.9.3.1", "1.35,2.75,7.34", "1.x"]
)
def test_a_bad_turn_costs_the_rest(turn):
    playback = parse_planetwars(f"{BY_HAND}{turn}:1.40,2.80,1.36:").playback
    assert (playback.turns, playback.problem[:6]) == (4, "Turn 5")


@pytest.mark.parametrize("turns", [5, 205])
def test_no_cut_among_the_fleets_makes_a_forfeit_or_a_winner(turns):
    orders = [(turns - 1, 0, 1, 9), (turns - 1, 1, 0, 8)]
    text = playback_text(played([(0, 1, 20, 1), (15, 2, 20, 1)], orders, turns))
    for end in range(text.rindex(":", 0, -1) + 2, len(text) - 1):
        game = parse_planetwars(text[:end])
        assert (game.playback.turns, outcome_of(game).ending) == (turns - 1, "unknown")
        assert not outcome_of(game).dropped
    assert parse_planetwars(text[:-1]) == parse_planetwars(text)


@pytest.mark.parametrize(("home", "then"), [("1.15", "0.15"), ("2.15", "2.20")])
def test_a_forfeit_on_the_server_is_no_cut(home, then):
    text = BY_HAND[: BY_HAND.index("1.20")].replace("1.15", home)
    text += f"{then},2.60,0.10,0.0.0.2.3.1"
    outcome = outcome_of(parse_planetwars(text))
    assert (outcome.ending, outcome.dropped) == ("crash", {1})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hello", "no playback"),
        ("0,0,1,50,5:9,0,0,50,5|", "Fewer than two"),
        ("0,0,1,50,5:9,0,2,50,5:1,2|", "Planet 2"),
        ("0,0,1,50,5:9,0,2,50,5|0.1.55,1.2.55:", "May 2010"),
        (f"{BY_HAND}\n{won_by(1)}", "several games"),
        ("0,0,1,50,5:9,0,2,50,5|" + "1.5,2.5:" * 2001, "limit of 2,000"),
        ("0,0,1,50,5:" * 101 + "|", "limit of 100"),
        (wrapped(BY_HAND) + wrapped(BY_HAND, "Cat", "Dog", 2), "several games"),
    ],
    ids=range(8),
)
def test_what_is_refused(text, words):
    with pytest.raises(PlanetWarsError, match=words):
        parse_planetwars(text)
