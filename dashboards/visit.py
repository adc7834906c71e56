"""What a page is given, and what it gives back."""

import re
from dataclasses import dataclass, field, replace
from typing import cast

from markupsafe import Markup

from comsat.broodwar import ComsatError
from comsat.dashboards.links import FILTERS, Links, Parameters
from comsat.queries import Filters, Overview, QueryError
from comsat.queries.names import find_player
from comsat.queries.session import read_session
from comsat.queries.which_game import game_of
from comsat.warehouse.storage.database import PathLike


def _is_on(text: str) -> bool:
    return text.lower() not in ("", "0", "false", "no")


def read_filters(parameters: Parameters) -> Filters:
    given: dict[str, object] = {name: parameters.get(name) for name in FILTERS}
    for switch in ("played_out", "duels"):
        given[switch] = _is_on(parameters.get(switch, ""))
    given["matchup"] = parameters.get("matchup", "").upper().replace("V", "v")
    return cast("Filters", {name: value for name, value in given.items() if value})


def links_for(parameters: Parameters) -> Links:
    filters = {k: "1" if v is True else str(v) for k, v in read_filters(parameters).items()}
    side = read_filters({"matchup": parameters.get("side", "")}).get("matchup")
    links = Links(filters)
    return links.with_side(side) if side and links.allows_side(side) else links


def whole_number(text: str, what: str) -> int:
    """As people type one, such as `1,000`. `what` names it in the error."""
    if not re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}([, ][0-9]{3}){1,2}", text.strip()):
        raise ComsatError(f"{what} has to be a whole number, and '{text}' is not.")
    return int(re.sub(r"\D", "", text))


@dataclass(frozen=True, slots=True)
class Visit:
    db: PathLike
    parameters: Parameters
    link: Links
    overview: Overview
    has_other_game: bool = False  # Planet Wars beside Brood War, or the reverse
    can_write: bool = False

    @property
    def is_planetwars(self) -> bool:
        return game_of(self.db) == "planetwars"

    @property
    def filters(self) -> Filters:
        side = {"matchup": self.link.side} if self.link.side else {}
        return read_filters({**self.link.filters, **self.parameters, **side})

    @property
    def their_matchup(self) -> str | None:
        """The matchup filter, from the other side."""
        matchup = self.filters.get("matchup")
        return matchup and matchup[::-1]

    @property
    def matchups(self) -> list[str]:
        """Those that a page may offer. `PvT` is also `TvP`."""
        known = self.overview.matchups
        if self.link.static and (only := read_filters(self.link.filters).get("matchup")):
            known = [only]
        return sorted({*known, *(matchup[::-1] for matchup in known)})

    def with_side(self, matchup: str) -> "Visit":
        return replace(self, link=self.link.with_side(matchup))

    def get(self, name: str) -> str | None:
        return self.parameters.get(name) or None

    def is_on(self, name: str) -> bool:
        return _is_on(self.parameters.get(name, ""))

    def need(self, name: str) -> str:
        if not (value := self.get(name)):
            raise QueryError(f"This address needs '{name}'.")
        return value

    def number(self, name: str, default: int | None = None) -> int:
        text = self.need(name) if default is None else self.get(name) or str(default)
        return whole_number(text, f"'{name}'")

    def player(self, name: str) -> str | None:
        if (typed := self.get(name)) is None:
            return None
        with read_session(self.db) as connection:
            return find_player(connection, typed)


@dataclass(slots=True)
class Page:
    """`parts` are the sections below the heading. Those that are None are left out."""

    title: str
    lead: Markup | str = ""
    parts: list[Markup | None] = field(default_factory=list)
    heading: Markup | None = None
    filterable: bool = True
    narrowed: Filters = field(default_factory=Filters)  # what it adds to the visit's filters
    status: int = 200


@dataclass(frozen=True, slots=True)
class Download:
    media_type: str
    content: bytes
    status: int = 200
