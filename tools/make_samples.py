"""Writes `sample_replays`, the same on every run: uv run python -m tools.make_samples"""

import itertools
import random
from pathlib import Path
from typing import NamedTuple

from comsat.broodwar import Item, Race, parse_time
from tools import clicks
from tools.replay_writer import Command, Recording, Seat, write_replay
from tools.sample_ladder import BOTS, MAPS
from tools.sample_player import SamplePlayer, play
from tools.sample_records import Outcome, record_files

FOLDER = Path(__file__).parents[1] / "sample_replays"
ROUNDS = 4
PAIRS = list(itertools.combinations(BOTS, 2))
FIRST_GAME_TIME = 1_767_268_800  # 2026-01-01 12:00 UTC


class SampleGame(NamedTuple):
    name: str
    recording: Recording
    starts: list[list[tuple[Item, int]]]  # what each player really started
    outcome: Outcome | None


def sample_files() -> dict[str, bytes]:
    """Each file's path and content."""
    games = [play_game(number) for number in range(1, ROUNDS * len(PAIRS) + 1)]
    records = record_files([game.outcome for game in games if game.outcome])
    return {game.name: write_replay(game.recording) for game in games} | records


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
        chk=game_map.chk(),
        map_name=game_map.name,
        seed=FIRST_GAME_TIME + number * 8 * 3600 + dice.randrange(3600),
        title=b"Synthetic sample",
    )
    tags, starts = itertools.count(2049), []
    for slot, (bot, build) in enumerate(zip(bots, builds, strict=True)):
        played = play(Race(bot.race), build, frames)
        starts.append([(item, made.frame) for item, made, _ in played])
        player = SamplePlayer(Race(bot.race), game_map.bases[slot], tags, dice)
        recording.commands += [
            Command(f, slot, body) for f, body in player.clicks_for(played, frames)
        ]
    first_wins = dice.random() < 1 / (1 + 10 ** ((bots[1].rating - bots[0].rating) / 400))
    winner, loser = (0, 1) if first_wins else (1, 0)
    outcome = None
    if dice.random() > 0.05:  # the rest stop with no sign of who won, and no result is posted
        outcome = Outcome(
            number - 1, round_, bots, builds, winner, game_map, frames + 24, recording.seed
        )
        recording.commands.append(Command(frames + 8, winner, clicks.say(loser, b"gg")))
        recording.commands.append(Command(frames + 24, loser, clicks.leave()))
    return SampleGame(
        f"{number:02}_{bots[0].name}_vs_{bots[1].name}.rep", recording, starts, outcome
    )


if __name__ == "__main__":
    for old in FOLDER.glob("*.rep"):
        old.unlink()
    for name, content in sample_files().items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_bytes(content)
