"""Writes `sample_replays`, the same on every run: uv run python -m tools.make_samples"""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

from comsat.broodwar import parse_time
from tools import clicks
from tools.replay_writer import Command, Recording, Seat, write_replay
from tools.sample_ladder import BOTS, MAPS, Bot
from tools.sample_player import SamplePlayer

FOLDER = Path(__file__).parents[1] / "sample_replays"
ROUNDS = 4
FIRST_GAME_TIME = 1_767_268_800  # 2026-01-01 12:00 UTC


def sample_replays() -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    games = itertools.product(range(ROUNDS), itertools.combinations(BOTS, 2))
    for number, (round_, pair) in enumerate(games, 1):
        bots = pair[::-1] if round_ % 2 else pair
        recording = _play(bots, number, random.Random(number))
        yield f"{number:02}_{bots[0].name}_vs_{bots[1].name}.rep", write_replay(recording)


def _play(bots: tuple[Bot, ...], number: int, dice: random.Random) -> Recording:
    game_map = dice.choice(MAPS)
    builds = [dice.choice(bot.builds) for bot in bots]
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
    tags = itertools.count(2049)
    for slot, (bot, build) in enumerate(zip(bots, builds, strict=True)):
        player = SamplePlayer(bot.race, game_map.bases[slot], tags, dice)
        recording.commands += [Command(f, slot, body) for f, body in player.play(build, frames)]
    first_wins = dice.random() < 1 / (1 + 10 ** ((bots[1].rating - bots[0].rating) / 400))
    winner, loser = (0, 1) if first_wins else (1, 0)
    if dice.random() > 0.05:  # the rest stop with no sign of who won
        recording.commands.append(Command(frames + 8, winner, clicks.say(loser, b"gg")))
        recording.commands.append(Command(frames + 24, loser, clicks.leave()))
    return recording


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob("*.rep"):
        old.unlink()
    for name, content in sample_replays():
        (FOLDER / name).write_bytes(content)
