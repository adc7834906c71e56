"""Writes `sample_replays`, the same on every run: uv run python -m tools.make_samples"""

import itertools
import random
from pathlib import Path
from typing import NamedTuple

from comsat.broodwar import Item, Race, parse_time
from tools import clicks
from tools.replay_writer import Command, Recording, Seat, write_replay
from tools.samples.game import play_until_won
from tools.samples.ladder import BOTS, WINNERS
from tools.samples.maps import MAPS, chk_of
from tools.samples.planetwars import planetwars_files
from tools.samples.records import Outcome, record_files
from tools.samples.traces import trace_files
from tools.samples.units import Death

FOLDER = Path(__file__).parents[1] / "sample_replays"
PAIRS = list(itertools.combinations(BOTS, 2))
TRACED = dict.fromkeys((3, 10, 14, 18), "Lingstorm") | dict.fromkeys((11, 26, 41, 56), "Goonsquad")
FIRST_GAME_TIME = 1_767_268_800  # 2026-01-01 12:00 UTC


class SampleGame(NamedTuple):
    name: str
    recording: Recording
    starts: list[list[tuple[Item, int]]]  # what each player really started
    deaths: list[Death]
    outcome: Outcome | None
    trace: dict[str, bytes]


def sample_files() -> dict[str, bytes]:
    """Each file's path and content."""
    games = [play_game(number) for number in range(1, len(WINNERS) + 1)]
    records = record_files([game.outcome for game in games if game.outcome])
    traces = {name: content for game in games for name, content in game.trace.items()}
    replays = {game.name: write_replay(game.recording) for game in games}
    return replays | records | traces | planetwars_files()


def play_game(number: int) -> SampleGame:
    round_, place = divmod(number - 1, len(PAIRS))
    bots, dice = PAIRS[place][:: -1 if round_ % 2 else 1], random.Random(number)
    game_map = dice.choice(MAPS)
    builds = [dice.choice(bot.openings) for bot in bots]
    shortest, longest = min(build.minutes for build in builds)
    frames = dice.randrange(parse_time(f"{shortest}:00"), parse_time(f"{longest}:00"))
    recording = Recording(
        seats=[Seat(slot, slot, bot.name.encode(), bot.race) for slot, bot in enumerate(bots)],
        frames=frames + 48,
        chk=chk_of(game_map),
        map_name=game_map.name,
        seed=FIRST_GAME_TIME + number * 8 * 3600 + dice.randrange(3600),
        title=b"Synthetic sample",
    )
    is_decided = WINNERS[number - 1] != "-"
    winner = int(WINNERS[number - 1]) - 1 if is_decided else dice.randrange(2)
    races = [Race(bot.race) for bot in bots]
    plans = [build.against(races[1 - slot]) for slot, build in enumerate(builds)]
    names = [bot.name for bot in bots]
    traced = names.index(TRACED[number]) if number in TRACED else None
    game = play_until_won(game_map, races, plans, frames, winner, dice, traced)
    for player in game.players:
        recording.commands += [Command(f, player.slot, body) for f, body in player.commands]
    outcome, loser = None, 1 - winner
    if is_decided:
        outcome = Outcome(
            number - 1, round_, bots, builds, winner, game_map, frames + 24, recording.seed
        )
        recording.commands.append(Command(frames + 8, winner, clicks.say(loser, b"gg")))
        recording.commands.append(Command(frames + 24, loser, clicks.leave()))
    name = f"{number:02}_{bots[0].name}_vs_{bots[1].name}.rep"
    starts = [macro.starts for macro in game.macros]
    files = {}
    for slot, tracer in game.tracers.items():
        is_zerg = races[slot] is Race.ZERG  # as CherryPi is
        files = (
            tracer.as_cherrypi(names, game_map.file, frames + 24, slot == winner)
            if is_zerg
            else tracer.as_stardust()
        )
    return SampleGame(name, recording, starts, game.deaths, outcome, trace_files(name, files))


if __name__ == "__main__":
    files = sample_files()
    for old in FOLDER.glob("*.rep"):
        old.unlink()
    for name, content in files.items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_bytes(content)
