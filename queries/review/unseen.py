"""What a bot did not see coming, by its traces."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import polars as pl

from comsat.analytics.review.changes import exact_chance
from comsat.analytics.scouting.beliefs import Belief, surprises
from comsat.broodwar import Item, format_time
from comsat.queries.findings import Finding, out_of
from comsat.queries.traces.beliefs import seen_in
from comsat.queries.traces.entries import traces
from comsat.warehouse.storage.database import Connection

_MOST_GAMES = 300  # the latest
_FEWEST_GAMES = 3
_MOST_FINDINGS = 3
_MOST_CHANCE = 0.1  # that luck alone sets the losses so far apart from the wins


def unseen_findings(connection: Connection, games: pl.DataFrame) -> list[Finding]:
    """Buildings that in most losses were seen only after their units, unlike in the wins."""
    traced = games["game_id", "own_slot", "result"].join(
        traces(connection), "game_id", maintain_order="left"
    )
    results = {(id_, slot): result for id_, slot, result, *_ in traced.rows()}
    met = defaultdict[tuple[Item, Item], list[tuple[str, bool, bool]]](list)
    for seen in seen_in(connection, traced.tail(_MOST_GAMES)):
        if result := results.get((seen.game_id, seen.slot)):
            for surprise in surprises(seen.beliefs):
                game = seen.game_id, result == "loss", surprise.was_unwarned
                met[surprise.building.item, surprise.unit.item].append(game)
    found = [finding for pair, some in met.items() for finding in _finding(*pair, some)]
    return sorted(found, key=lambda one: (-len(one.game_ids), one.text))[:_MOST_FINDINGS]


def _finding(
    building: Item, unit: Item, games: Sequence[tuple[str, bool, bool]]
) -> Iterator[Finding]:
    late_losses = [game_id for game_id, is_lost, is_late in games if is_lost and is_late]
    losses = sum(is_lost for _, is_lost, _ in games)
    wins = len(games) - losses
    late_wins = sum(is_late for *_, is_late in games) - len(late_losses)
    if len(late_losses) < _FEWEST_GAMES or 2 * len(late_losses) <= losses:
        return
    if wins and 2 * late_wins * losses > len(late_losses) * wins:
        return
    if (
        wins >= _FEWEST_GAMES
        and exact_chance(len(late_losses), losses, len(late_losses) + late_wins, len(games))
        > _MOST_CHANCE
    ):
        return
    units, late = unit.plural_label, out_of(len(late_losses), losses)
    text = f"In {late} losses to {units}, the {building.label} was seen after the {units} or never"
    text += f", and in {out_of(late_wins, wins)} wins." if wins else "."
    yield Finding("unseen", text, late_losses, losses)


def unseen_lines(player: str, found: Sequence[Belief]) -> Iterator[tuple[int, str]]:
    """When each unit came unannounced in one game, and a sentence on it."""
    told = set()
    for surprise in sorted(surprises(found), key=lambda one: one.unit.seen_frame or 0):
        unit, building = surprise
        if surprise.was_unwarned and building.item not in told:
            told.add(building.item)
            frame, seen = unit.seen_frame or 0, building.seen_frame
            when = "never seen" if seen is None else f"not seen until {format_time(seen)}"
            yield (
                frame,
                (
                    f"{player} met {unit.item.plural_label} unwarned. The {building.item.label} "
                    f"was started at {format_time(building.start_frame or 0)}, and {when}."
                ),
            )
