"""The whole job: from their games and our books to one build that a bot can play."""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from comsat.analytics.counter.attacks import PastGame
from comsat.analytics.counter.converting import as_played, build_of, entries_of, unlimited
from comsat.analytics.counter.evolving import Scored, Search
from comsat.analytics.counter.lists import mend_list
from comsat.analytics.counter.menu import Menu, menu_of
from comsat.analytics.counter.mutating import continued
from comsat.analytics.counter.scoring import Candidate, Judge, Result
from comsat.analytics.counter.starts import bare_starts, timely_starts
from comsat.analytics.counter.their_builds import TheirBuild, end_frame_for, expected_builds
from comsat.broodwar import ComsatError, Race
from comsat.parsers import Build
from comsat.parsers.builds.bots import Bot

EVALUATIONS, MOST_EVALUATIONS = 12_000, 200_000

_SEARCH_TRIALS, _FINAL_TRIALS = 3, 20
_LEAST_SEARCH_TRIALS = 12  # over all their builds, so that luck cannot carry a build against few
_MARGIN = 0.04  # for the economy model's error, and for an attack that comes sooner next time
_FINALISTS, _EVALUATIONS_FOR_FINALIST = 3, 500  # fitting one to a bot costs about so many
_BEFORE_TEST_SHARE = 0.7  # of the budget, where later games are kept back


class Rated(NamedTuple):
    """A build as its bot plays it, with a result for each of `their_builds`."""

    build: Build
    candidate: Candidate
    their_builds: Sequence[TheirBuild]
    results: list[Result]

    @property
    def score(self) -> float:
        return sum(b.share * r.score for b, r in zip(self.their_builds, self.results, strict=True))

    @property
    def holds(self) -> float:
        return sum(b.share * r.holds for b, r in zip(self.their_builds, self.results, strict=True))


class Contest(NamedTuple):
    counter: Rated
    book: Rated | None


class Countered(NamedTuple):
    """`unseen` is on the later games, of the two builds that were chosen without them."""

    seen: Contest
    unseen: Contest | None
    end_frame: int


def evolve_counter(
    race: Race,
    games: Sequence[PastGame],
    books: Sequence[Build] = (),
    *,
    name: str = "Counter",
    bot: Bot | None = None,
    other_matchups: frozenset[str] = frozenset(),
    later_games: int = 0,
    evaluations: int = EVALUATIONS,
    seed: int = 0,
    on_progress: Callable[[int, int], None] | None = None,
) -> Countered:
    """`games` come oldest first. The `later_games` are shown to it only after a test on them."""
    builds, ticks = expected_builds(games, other_matchups), count(1)

    def tick() -> None:
        if on_progress:
            on_progress(next(ticks), evaluations)

    job = _Job(menu_of(race, bot), name, books, Random(seed), seed, tick)
    seeds = [*(entries_of(build, job.menu) for build in books), *bare_starts(job.menu)]
    unseen, spent = None, 0
    if later_games:
        spent = round(_BEFORE_TEST_SHARE * evaluations)
        earlier = expected_builds(games[:-later_games], other_matchups)
        evolved, (counter, book) = job.run(earlier, seeds, spent)
        seeds = [build.candidate.played.rows["entry"].tolist() for build in evolved[:_FINALISTS]]
        later = expected_builds(games[-later_games:], other_matchups)
        judge = job.final_judge(later, end_frame_for(earlier))
        unseen = Contest(
            _rated(counter.build, counter.candidate, judge),
            book and _rated(book.build, book.candidate, judge),
        )
    return Countered(job.run(builds, seeds, evaluations - spent)[1], unseen, end_frame_for(builds))


class _Job(NamedTuple):
    menu: Menu
    name: str
    books: Sequence[Build]
    dice: Random
    seed: int
    tick: Callable[[], None]

    def final_judge(self, builds: Sequence[TheirBuild], end_frame: int) -> Judge:
        """Its placements are not those of the search."""
        return Judge(self.menu.race, builds, end_frame, trials=_FINAL_TRIALS, seed=self.seed + 1)

    def run(
        self, builds: Sequence[TheirBuild], seeds: list[list[int]], evaluations: int
    ) -> tuple[list[Scored], Contest]:
        end_frame = end_frame_for(builds)
        trials = max(_SEARCH_TRIALS, _LEAST_SEARCH_TRIALS // len(builds))
        judge = Judge(
            self.menu.race, builds, end_frame, trials=trials, seed=self.seed, margin=_MARGIN
        )
        search, final = (
            Search(self.menu, judge, self.dice, self.tick),
            self.final_judge(builds, end_frame),
        )
        first_frame = min([end_frame, *(one.frame for build in builds for one in build.attacks)])
        timely = timely_starts(self.menu, round(first_frame * (1 - _MARGIN)))
        evolved = search.evolve([*seeds, *timely], evaluations)
        most = min(_FINALISTS, 1 + evaluations // _EVALUATIONS_FOR_FINALIST)
        finalists = [search.pruned(build).candidate for build in evolved[:most]]
        counter = self._best([(self.name, candidate) for candidate in finalists], final)
        if counter is None:
            raise ComsatError("No build came of it that the bot can play. Try another seed.")
        return evolved, Contest(counter, self._best(self._ranked_books(judge)[:most], final))

    def _ranked_books(self, judge: Judge) -> list[tuple[str, Candidate]]:
        """One that ends early is continued, and nothing in one is left out."""
        terms = unlimited(self.menu.terms(judge.end_frame))
        lists = ((b.name, continued(entries_of(b, self.menu), self.menu)) for b in self.books)
        books = [(name, Candidate(terms, mend_list(terms, entries))) for name, entries in lists]
        return sorted(books, key=lambda book: -judge.score(book[1]))

    def _best(self, named: list[tuple[str, Candidate]], judge: Judge) -> Rated | None:
        builds = (build_of(name, candidate.played.rows, self.menu) for name, candidate in named)
        played = ((build, as_played(build, self.menu, judge.end_frame)) for build in builds)
        rated = [_rated(build, candidate, judge) for build, candidate in played if candidate]
        return max(rated, key=lambda one: one.score, default=None)


def _rated(build: Build, candidate: Candidate, judge: Judge) -> Rated:
    return Rated(build, candidate, judge.builds, [judge.result(candidate, b) for b in judge.builds])
