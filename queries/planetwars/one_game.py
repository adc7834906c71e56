"""One game of Planet Wars, from a file or from the warehouse."""

import zlib

import polars as pl

from comsat.analytics.planetwars import rules
from comsat.analytics.planetwars.review import review
from comsat.parsers import PlanetWarsGame
from comsat.parsers.planetwars.playback import parse_playback
from comsat.queries.errors import QueryError
from comsat.queries.names import find_game, pick_name
from comsat.queries.session import ask, read_session, run
from comsat.queries.which_game import for_game
from comsat.warehouse.storage.database import PathLike

_FINDINGS = {
    "turn": pl.Int32,
    "player": pl.String,
    "slot": pl.Int8,
    "kind": pl.String,
    "planet": pl.Int32,
    "ships": pl.Int64,
    "is_lapse": pl.Boolean,
    "payback_turns": pl.Int32,
    "share": pl.Float64,
    "finding": pl.String,
}


def is_planetwars_id(db: PathLike, typed: str) -> bool:
    return bool(ask(db, "planetwars/called", typed=typed.lower()).item())


def planetwars_game(db: PathLike, game_id: str) -> PlanetWarsGame:
    """A game in the warehouse, as `read_planetwars` gives one from a file."""
    with read_session(for_game(db, "planetwars")) as connection:
        found = find_game(connection, game_id)
        facts = run(connection, "planetwars/game", game_id=found).row(0, named=True)
        names = dict(run(connection, "planetwars/players", game_id=found)["slot", "name"].rows())
    playback = parse_playback(zlib.decompress(facts["playback"]).decode())
    return PlanetWarsGame(playback, names, True, facts["site_id"], facts["map"], facts["played_at"])


def planetwars_forecast(game: PlanetWarsGame, turn: int) -> pl.DataFrame:
    """Each `planet`'s `owner` and `ships` once every fleet in flight after `turn` has landed.

    That is after `landed_turn`, and takes it that nobody launches another. Turn 0 is the opening.
    """
    playback = game.playback
    if not 0 <= turn <= playback.turns:
        raise QueryError(f"There is no turn {turn}. This game has turns 0 to {playback.turns}.")
    now = playback.states[turn]
    turns_ahead, then = rules.forecast(playback.planets, now)
    return pl.DataFrame(
        {
            "planet": range(len(playback.planets)),
            "owner": then.owners,
            "ships": then.ships,
            "growth": [planet.growth for planet in playback.planets],
            "owner_now": now.owners,
            "ships_now": now.ships,
            "landed_turn": turn + turns_ahead,
        }
    )


def planetwars_review(game: PlanetWarsGame, *, player: str | None = None) -> pl.DataFrame:
    """The columns of `planetwars_findings`, in the order of the game."""
    name = None if player is None else pick_name(player, list(game.names.values()), "this game")
    rows = [
        found._asdict() | {"player": who, "finding": f"{who} {found.words}"}
        for found in review(game.playback)
        if name in (None, who := game.names[found.slot])
    ]
    return pl.DataFrame(rows, _FINDINGS)


def planetwars_turns(game: PlanetWarsGame) -> pl.DataFrame:
    """Each player's `ships`, `growth` and `planets` after each `turn`."""
    planets, rows = game.playback.planets, []
    for turn, state in enumerate(game.playback.states):
        ships = rules.ships_by_owner(state)
        for slot, name in game.names.items():
            held = [p for p, owner in zip(planets, state.owners, strict=True) if owner == slot]
            rows.append((turn, name, slot, ships[slot], sum(p.growth for p in held), len(held)))
    return pl.DataFrame(
        rows, ["turn", "player", "slot", "ships", "growth", "planets"], orient="row"
    )
