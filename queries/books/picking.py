"""The game that stands for an opening and follow-up, and its build."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from comsat.analytics import Export, OpeningRules, Step, Tactics, playable_build
from comsat.analytics.books.choosing import frames_from_typical, with_comparison_columns
from comsat.analytics.books.exporting import export_for_bot
from comsat.analytics.books.repairing import untimed
from comsat.analytics.books.soundness import (
    BOOK_FRAMES,
    LONGEST_FRAMES,
    book_end_frame,
    has_early_defence,
    shown_frame,
    steps_in,
)
from comsat.analytics.step import steps_of
from comsat.parsers.builds.bots import Bot
from comsat.queries.books.openings import Candidate, Line, Opening
from comsat.queries.books.tactics import stored_tactics
from comsat.queries.session import run
from comsat.warehouse.storage.database import Connection
from comsat.warehouse.storage.settings import read_settings

NO_DEFENCE, NOT_AS_NAMED = "no early defence", "not as named"
TOO_CHANGED = "too much for the bot"
GUESSED = "Guessed the commands, as nothing is stored of how the game was played."

_FINALISTS = 8
_MOST_CHANGES = 8  # for a bot
_ENOUGH_SOUND = 3  # finalists, to choose the one that needs the fewest changes
# Added to a game's `frames_from_typical`: for each change, and taken off for a strength of 1.
_CHANGE_FRAMES, _STRENGTH_FRAMES = 1500, 8000


class Pick(NamedTuple):
    candidate: Candidate
    steps: list[Step]
    export: Export
    until_frame: int
    shows_follow_up: bool
    marks: tuple[str, ...]

    @property
    def flaws(self) -> int:
        """Those of the build itself."""
        return len(self.marks) - len(self.candidate.marks) + (not self.shows_follow_up)

    @property
    def faults(self) -> tuple[int, int, bool]:
        """To sort by. A person's build is preferred to a bot's."""
        return len(self.marks), self.flaws, self.candidate.is_bot


@dataclass(frozen=True, slots=True)
class Style:
    """How builds are written. With no `until_frame`, each is as long as its name needs."""

    until_frame: int | None
    bot: Bot | None
    workers: bool
    first_only: bool


class Picker:
    def __init__(
        self, connection: Connection, candidates: Iterable[Candidate], style: Style
    ) -> None:
        owners = pl.DataFrame(
            sorted({(one.steps_id, one.steps_slot) for one in candidates}),
            {"steps_id": str, "steps_slot": pl.Int8},
            orient="row",
        )
        last_frame = max(style.until_frame or LONGEST_FRAMES, BOOK_FRAMES)
        steps = run(connection, "books/book_steps", owners, until_frame=last_frame)
        self._steps = steps.sort("step").partition_by("report_id", "slot", as_dict=True)
        self._tactics = stored_tactics(connection, owners["steps_id"]) if style.bot else {}
        self._rules = OpeningRules(read_settings(connection).get("opening_rules", ""))
        self._style = style

    def pick(self, opening: Opening, line: Line, candidates: Sequence[Candidate]) -> Pick | None:
        """The soundest of the most typical games, by the strongest players."""
        finalists: list[tuple[float, Pick]] = []
        for distance, candidate in self._by_distance(candidates)[:_FINALISTS]:
            if pick := self._pick_of(opening, line, candidate, None):
                finalists.append((distance + _CHANGE_FRAMES * len(pick.export.changes), pick))
                sound = [one for _, one in finalists if not one.flaws]
                if len(sound) == _ENOUGH_SOUND or (sound and not pick.export.changes):
                    break
        finalists.sort(key=lambda pair: (*pair[1].faults, pair[0]))
        picks = [pick for _, pick in finalists]
        if not (picks and self._style.bot):
            return next(iter(picks), None)
        # A bot gets the same game, unless it cannot play that as well as another.
        for_bot = []
        for pick in picks[:_ENOUGH_SOUND]:
            if fitted := self._pick_of(opening, line, pick.candidate, self._style.bot):
                for_bot.append(fitted)
                if fitted.flaws <= pick.flaws:
                    break
        return min(for_bot, key=lambda pick: pick.faults, default=None)

    def _by_distance(self, candidates: Sequence[Candidate]) -> list[tuple[float, Candidate]]:
        until_frame = BOOK_FRAMES if self._style.until_frame is None else self._style.until_frame
        early = {
            one: steps
            for one in candidates
            if (one.steps_id, one.steps_slot) in self._steps
            if (steps := self._steps[one.steps_id, one.steps_slot]).item(0, "frame") <= until_frame
        }
        if not early:
            return []
        games = pl.concat(early.values()).filter(pl.col("frame") <= until_frame)
        games = games.with_columns(game=pl.struct("report_id", "slot").rle_id())
        frames = frames_from_typical(with_comparison_columns(games), until_frame).tolist()
        pairs = [
            (it - _STRENGTH_FRAMES * one.strength, one)
            for it, one in zip(frames, early, strict=True)
        ]
        return sorted(pairs, key=lambda pair: (len(pair[1].marks), pair[1].is_bot, pair[0]))

    def _pick_of(
        self, opening: Opening, line: Line, candidate: Candidate, bot: Bot | None
    ) -> Pick | None:
        key, style, race = (candidate.steps_id, candidate.steps_slot), self._style, opening.race
        whole, names = steps_of(self._steps[key]), (opening.name, line.follow_up)
        until_frame = style.until_frame
        if until_frame is None:
            is_shown = shown_frame(self._rules, race, names, whole) is not None
            until_frame = book_end_frame(self._rules, race, names if is_shown else names[:1], whole)
        steps = [step for step in whole if step.frame <= until_frame]
        export, written = self._export(opening, steps, bot, self._tactics.get(key))
        if not export.build.items:
            return None
        # A build that the user cuts short is judged by how its game went on.
        judged = written + whole[len(steps) :] if style.until_frame is not None else written
        marks = [NO_DEFENCE] * (not has_early_defence(judged))
        marks += [NOT_AS_NAMED] * (shown_frame(self._rules, race, names[:1], judged) is None)
        marks += [TOO_CHANGED] * (bot is not None and len(export.changes) > _MOST_CHANGES)
        shows_follow_up = shown_frame(self._rules, race, names[1:], written) is not None
        all_marks = *candidate.marks, *marks
        return Pick(candidate, steps, export, until_frame, shows_follow_up, all_marks)

    def _export(
        self, opening: Opening, steps: list[Step], bot: Bot | None, tactics: Tactics | None
    ) -> tuple[Export, list[Step]]:
        """The build, and what is left of the steps in it."""
        style, name, race = self._style, opening.name, opening.race
        if bot:
            build, changes = export_for_bot(name, race, steps, bot, tactics)
            changes += (GUESSED,) * bool(bot.commands and tactics is None)
            return Export(untimed(build), changes), steps_in(build)
        export = playable_build(
            name, race, steps, workers=style.workers, first_only=style.first_only
        )
        return export, steps
