"""The best distinct builds of each matchup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Unpack

import polars as pl

from comsat.analytics import wilson_interval
from comsat.analytics.books.choosing import build_signature
from comsat.analytics.books.exporting import Colonies, Target, bot_for
from comsat.analytics.books.soundness import BOOK_FRAMES
from comsat.broodwar import Race, parse_time
from comsat.parsers.builds.bots import Bot
from comsat.queries.books.entries import Book, BookEntry, LeftOut
from comsat.queries.books.openings import Candidate, Line, Opening, ranked_openings
from comsat.queries.books.picking import Pick, Picker, Style
from comsat.queries.errors import QueryError
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import resolve_names
from comsat.queries.session import read_session, run
from comsat.warehouse.storage.database import Connection, PathLike

USUAL_GAMES, USUAL_EAPM = 3, 60  # the floors of a sound build, unless others are given

_MOST_CANDIDATES = 30
_FEWEST_FRAMES = parse_time("2:30")  # a shorter game shows no build

_Picks = dict[Opening, list[tuple[Line, Pick]]]


@dataclass(frozen=True, slots=True)
class _Net:
    """What a book may take. A floor that the user gives holds for a wide one too."""

    count: int
    min_games: int | None
    is_wide: bool

    def marks(self, opening: Opening) -> tuple[str, ...]:
        return opening.record.marks(USUAL_GAMES if self.min_games is None else self.min_games)

    def candidates(self, opening: Opening, line: Line) -> list[Candidate]:
        is_too_rare = opening.record.games - opening.record.unknown < (self.min_games or 0)
        if is_too_rare or (self.marks(opening) and not self.is_wide):
            return []
        usable = (one for one in line.candidates if one.counts and not one.is_short)
        return [one for one in usable if self.is_wide or not one.marks]


def book(
    db: PathLike,
    *,
    race: Race | None = None,
    player: str | None = None,
    opponent: str | None = None,
    wins_only: bool = False,
    count: int = 12,
    until_frame: int | None = None,
    target: Target = "kasobot",
    workers: bool = True,
    first_only: bool = False,
    colonies: Colonies = "sunken",
    bot: str | Bot | None = None,
    wide: bool = False,
    min_games: int | None = None,
    min_eapm: int | None = None,
    **filters: Unpack[Filters],
) -> Book:
    """Up to `count` sound builds for each one-on-one matchup, by opening, best first.

    A matchup with none gets what there is, with `marks`, and `wide` takes those everywhere. With
    `wins_only`, `min_games` or `min_eapm`, nothing below them is taken. A build ends at
    `until_frame`, or else at 7:00 or once it has what it is named for. `target` and the four after
    it are those of `playable_build`.
    """
    chosen = bot_for(target, colonies, bot)
    if chosen and (first_only or not workers):
        raise ValueError("only a KasoBot build can leave out workers or repeats")
    if chosen and len(chosen.races) == 1:
        race = Race(race or chosen.races[0])
        chosen.require(race)
    if race and (first := parameters(filters)["race"]) not in (None, Race(race)[0]):
        raise QueryError(f"A book for {race} has no matchup that begins with {first}.")
    style = Style(until_frame, chosen, workers, first_only)
    with read_session(db) as connection:
        groups = run(
            connection,
            "books/book_groups",
            own_race=race and Race(race).value,
            **resolve_names(connection, player, opponent),
            wins_only=wins_only,
            wide=wide,
            min_eapm=min_eapm or 0,
            usual_eapm=USUAL_EAPM if min_eapm is None else min_eapm,
            until_frame=BOOK_FRAMES if until_frame is None else until_frame,
            fewest_frames=_FEWEST_FRAMES,
            most_candidates=_MOST_CANDIDATES,
            **parameters(filters),
        )
        by_matchup, net = ranked_openings(groups), _Net(count, min_games, wide)
        picks, reasons = _pick_all(connection, list(by_matchup.values()), net, style)
        lacking = [some for some in by_matchup.values() if not any(map(picks.get, some))]
        if lacking and not wide:
            picks |= _won_if_any(
                _pick_all(connection, lacking, replace(net, is_wide=True), style)[0]
            )
        entries = [entry for some in by_matchup.values() for entry in _entries(some, picks, net)]
        game_ids = [entry.game_id for entry in entries]
        paths = dict(run(connection, "books/paths", game_ids=game_ids).rows()) if entries else {}
    return Book(
        [replace(e, replay=re.split(r"[\\/]", paths[e.game_id])[-1]) for e in entries],
        [
            _left_out(opening, reasons.get(opening), net)
            for some in by_matchup.values()
            for opening in some
            if not picks.get(opening)
        ],
    )


def book_games(
    db: PathLike, player: str | None, opponent: str | None, filters: Filters, *, wide: bool = False
) -> pl.DataFrame:
    """The games that the records of a book count, from the builder's side."""
    with read_session(db) as connection:
        names = resolve_names(connection, player, opponent)
        return run(
            connection, "books/book_games", own_race=None, wide=wide, **names, **parameters(filters)
        )


def _pick_all(
    connection: Connection, matchups: list[list[Opening]], net: _Net, style: Style
) -> tuple[_Picks, dict[Opening, str]]:
    """Each opening gets a build before any gets a second. Also why some that were tried failed."""
    lines = [(opening, line) for some in matchups for opening in some for line in opening.lines]
    picker = Picker(connection, (one for pair in lines for one in net.candidates(*pair)), style)
    picks: _Picks = {}
    reasons: dict[Opening, str] = {}
    for openings in matchups:
        signatures: set[tuple[str, ...]] = set()
        offers = [(it, _offers(picker, it, net, signatures, reasons)) for it in openings]
        while offers and len(signatures) < net.count:
            opening, its_offers = offers.pop(0)
            if offer := next(its_offers, None):
                picks.setdefault(opening, []).append(offer)
                offers.append((opening, its_offers))
    return picks, reasons


def _won_if_any(picks: _Picks) -> _Picks:
    won = {
        opening: [pair for pair in pairs if pair[1].candidate.result == "win"]
        for opening, pairs in picks.items()
    }
    matchups = {opening.matchup for opening, pairs in won.items() if pairs}
    return {it: won[it] if it.matchup in matchups else pairs for it, pairs in picks.items()}


def _offers(
    picker: Picker,
    opening: Opening,
    net: _Net,
    signatures: set[tuple[str, ...]],
    reasons: dict[Opening, str],
) -> Iterator[tuple[Line, Pick]]:
    """Its builds, best first. One without its follow-up will do only if there is no other."""
    spare: list[tuple[Line, Pick]] = []
    has_any = False
    for line in opening.lines:
        is_thin = not net.is_wide and (line.record.wins < 2 or line.record.marks(0))
        if has_any and (is_thin or not line.follow_up):
            continue
        if not (pick := picker.pick(opening, line, net.candidates(opening, line))):
            continue
        if pick.marks and not net.is_wide:
            reasons.setdefault(opening, ", ".join(pick.marks))
        elif not pick.shows_follow_up:
            spare.append((line, pick))
        elif _is_new(pick, signatures, opening, reasons):
            has_any = True
            yield line, pick
    if spare and not has_any and _is_new(spare[0][1], signatures, opening, reasons):
        yield spare[0]


def _is_new(
    pick: Pick, signatures: set[tuple[str, ...]], opening: Opening, reasons: dict[Opening, str]
) -> bool:
    signature = build_signature([step.item for step in pick.steps if step.cancel_frame is None])
    if signature in signatures:
        reasons.setdefault(opening, "the same as a better one")
        return False
    signatures.add(signature)
    return True


def _entries(openings: list[Opening], picks: _Picks, net: _Net) -> Iterator[BookEntry]:
    taken = [(opening, *pair) for opening in openings for pair in picks.get(opening, ())]
    total = sum(opening.record.weight for opening in openings if picks.get(opening)) or 1
    for rank, (opening, line, pick) in enumerate(taken, 1):
        record, game = line.record, pick.candidate
        decided = record.games - record.unknown
        has_variants = sum(bool(it.follow_up and it.record.games) for it in opening.lines) > 1
        is_named = has_variants and line.follow_up and pick.shows_follow_up
        name = f"{opening.name} into {line.follow_up}" if is_named else opening.name
        of_opening = sum(it.record.weight for it, _ in picks[opening])
        share = record.weight / of_opening if of_opening else 1 / len(picks[opening])
        yield BookEntry(
            *(opening.matchup, rank, name, opening.name, line.follow_up),
            *(record.games, record.wins, record.losses),
            win_rate=record.wins / decided if decided else None,
            low=wilson_interval(record.wins, decided)[0],
            game_id=game.game_id,
            slot=game.slot,
            player=game.player,
            replay="",
            changes=pick.export.changes,
            build=replace(pick.export.build, name=name),
            unknown=record.unknown,
            opening_wins=opening.record.wins,
            opening_losses=opening.record.losses,
            eapm=game.eapm,
            until_frame=pick.until_frame,
            marks=(*pick.marks, *net.marks(opening)),
            weight=max(round(100 * share * opening.record.weight / total), 1),
        )


def _left_out(opening: Opening, reason: str | None, net: _Net) -> LeftOut:
    games = [one for line in opening.lines for one in line.candidates]
    best = min(games, key=lambda one: (one.is_short, len(one.marks), -one.strength), default=None)
    if best is None:
        reason = "no build above the floors"
    elif (best.odd_map and not net.is_wide) or best.odd_map == "money map":
        reason = best.odd_map
    elif reason is None:
        marks = () if net.is_wide and not net.min_games else net.marks(opening) or best.marks
        reason = "only short games" if best.is_short else next(iter(marks), "beyond the count")
    record = opening.record
    where = (best.game_id, best.slot) if best else (None, None)
    return LeftOut(opening.matchup, opening.name, record.wins, record.losses, reason, *where)
