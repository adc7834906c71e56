"""A book's builds under the names that its bot knows them by, as the rows of its index."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from comsat.parsers import Build
from comsat.parsers.builds.bots import Bot
from comsat.parsers.builds.configs import Weights, named_for_bot
from comsat.queries.books.entries import BookEntry, plain_words

Row = dict[str, Any]


def index_row(entry: BookEntry) -> Row:
    facts = {
        field.name: getattr(entry, field.name) for field in fields(entry) if field.name != "build"
    }
    return facts | {
        key: round(value, 4) for key, value in facts.items() if isinstance(value, float)
    }


def named_builds(entries: Sequence[BookEntry], bot: Bot) -> tuple[list[Row], list[Build]]:
    """The rows with their `strategy`, and the builds by that name, with each matchup's best first.

    A bot with only a few names has no row for a build that gets none.
    """
    builds, used = [], Counter[str]()
    best_first = sorted(entries, key=lambda entry: (entry.rank, -entry.low))
    for entry in best_first:
        # No rank in the name: the bot's own records know an opening by it.
        words = (word[0].upper() + word[1:] for word in plain_words(entry.name))
        name = f"{entry.matchup}_{''.join(words)}"
        used[name] += 1
        builds.append(replace(entry.build, name=name + f"_{used[name]}" * (used[name] > 1)))
    pairs = zip(best_first, named_for_bot(bot, builds), strict=True)
    named = [(entry, build) for entry, build in pairs if build]
    rows = [index_row(entry) | {"strategy": build.name} for entry, build in named]
    rows.sort(key=lambda row: (row["matchup"], row["rank"]))
    return rows, [build for _, build in named]


def matchup_weights(rows: Sequence[Row]) -> Weights:
    """Against Random, a bot plays the best of each matchup."""
    weights: dict[str, dict[str, int]] = defaultdict(dict)
    for row in rows:
        weights[row["matchup"]][row["strategy"]] = row["weight"]
        if row["rank"] == 1:
            weights[f"{row['matchup'][0]}vU"][row["strategy"]] = row["weight"]
    return dict(sorted(weights.items()))
