"""What the stories of many games leave out."""

from typing import NamedTuple

from comsat.broodwar.serialising import plural
from comsat.queries.filters import Filters, parameters
from comsat.queries.meetings import resolve_names
from comsat.queries.session import read_session, run
from comsat.queries.story.coverage import RENEW_WORDS
from comsat.warehouse.storage.database import PathLike


class StoryGaps(NamedTuple):
    """Counts of games."""

    without_replay: int
    not_renewed: int
    without_terrain: int
    with_computer: int

    @property
    def renewing_words(self) -> str:
        games = plural(self.not_renewed, "game")
        return (
            f"No fights, events or states yet for {games} that an older Comsat read. {RENEW_WORDS}"
        )

    @property
    def notes(self) -> list[str]:
        """A sentence for each count that is not 0."""
        without_replay, _, without_terrain, with_computer = (plural(n, "game") for n in self)
        sentences = (
            f"Left out: {without_replay} known only from results or records.",
            self.renewing_words,
            f"The terrain is unknown in {without_terrain}, where ways are reckoned by air.",
            f"Nothing is known of the built-in computer, which played in {with_computer}.",
        )
        return [sentence for count, sentence in zip(self, sentences, strict=True) if count]


def story_gaps(
    db: PathLike, player: str | None, opponent: str | None, filters: Filters
) -> StoryGaps:
    with read_session(db) as connection:
        names = resolve_names(connection, player, opponent)
        return StoryGaps(*run(connection, "story/gaps", **names, **parameters(filters)).row(0))
