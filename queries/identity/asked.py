"""The player whom a question is about, from a replay or from a game in the warehouse."""

from typing import NamedTuple

from comsat.analytics import summarize
from comsat.analytics.habits.counting import habits_by_slot
from comsat.parsers import Replay
from comsat.queries.errors import QueryError
from comsat.queries.names import find_game, pick_name
from comsat.queries.session import run
from comsat.queries.story.coverage import RENEW_WORDS
from comsat.warehouse.matching.copies import checkpoints, lobby_key
from comsat.warehouse.storage.database import Connection
from comsat.warehouse.versions import VERSIONS


class Seat(NamedTuple):
    slot: int
    spelling: str
    name: str  # which an alias may have given
    race: str | None
    observer: bool
    computer: bool
    habits: bytes | None


class AskedGame(NamedTuple):
    seats: list[Seat]
    game_type: str
    is_damaged: bool
    copies: list[str]  # the ids of the warehouse's games that are this one


def game_of_replay(connection: Connection, replay: Replay) -> AskedGame:
    players = summarize(replay).players
    habits = habits_by_slot(replay, [player.slot for player in players])
    seats = [
        Seat(p.slot, p.name, p.name, p.race, p.observer, p.computer, habits.get(p.slot))
        for p in players
    ]
    copies = _copies(connection, replay.seed, lobby_key(replay), checkpoints(replay))
    return AskedGame(seats, replay.game_type, replay.damaged, copies)


def game_with_id(connection: Connection, typed: str) -> AskedGame:
    game_id = find_game(connection, typed)
    rows = run(connection, "identity/seats", game_id=game_id)
    if rows.is_empty():
        raise QueryError("No replay shows this game's players, and habits need one.")
    game = rows.row(0, named=True)
    if game["analysis_version"] < VERSIONS["habits"]:
        raise QueryError(f"An older Comsat read this game, so it has no habits yet. {RENEW_WORDS}")
    copies = _copies(connection, game["seed"], game["lobby_key"], game["checkpoints"])
    seats = [Seat(*row) for row in rows.select(Seat._fields).iter_rows()]
    return AskedGame(seats, game["game_type"], game["status"] == "damaged", [game_id, *copies])


def _copies(connection: Connection, seed: int, lobby: str, marks: bytes) -> list[str]:
    """Told by seed and commands, so that a copy whose names were changed is one too."""

    def is_copy(their_lobby: str, theirs: bytes | None) -> bool:
        if marks and theirs:
            return marks.startswith(theirs) or theirs.startswith(marks)
        return their_lobby == lobby  # a garbled replay has no commands to go by

    rows = run(connection, "identity/same_seed", seed=seed).iter_rows()
    return [game_id for game_id, their_lobby, theirs in rows if is_copy(their_lobby, theirs)]


def pick_seat(seats: list[Seat], player: str | None, slot: int | None) -> Seat:
    """One that has habits, or else an error that says why not."""
    fitting = [seat for seat in seats if slot in (None, seat.slot)]
    if player is not None:
        name = pick_name(
            player, {text for s in seats for text in (s.spelling, s.name)}, "this game"
        )
        spelt = [seat for seat in fitting if seat.spelling == name]
        fitting = spelt or [seat for seat in fitting if seat.name == name]
    if not fitting:
        listed = ", ".join(f"{seat.slot} ({seat.spelling})" for seat in seats) or "all empty"
        raise QueryError(f"No such player is in this game. The slots are {listed}.")
    fitting = [seat for seat in fitting if not (seat.observer or seat.computer)] or fitting[:1]
    if len(fitting) > 1:
        listed = ", ".join(f"{seat.spelling} (slot {seat.slot})" for seat in fitting)
        raise QueryError(f"Say which player, by name or by slot: {listed}.")
    [seat] = fitting
    if seat.computer:
        raise QueryError(f"{seat.spelling} is the built-in computer, which records no commands.")
    if seat.observer:
        raise QueryError(f"{seat.spelling} only watched this game, which shows no habits.")
    if seat.habits is None:
        raise QueryError(f"This game has too few commands of {seat.spelling} to show any habits.")
    return seat
