"""The addresses of an exported site, which are file names."""

import hashlib
import json
from typing import NamedTuple
from urllib.parse import urlencode

from comsat.dashboards.game_subsets import is_duel
from comsat.dashboards.links import Links, Parameters
from comsat.queries.books.entries import plain_words

_ENDINGS = {"download": "json", "book": "zip", "trace": "js"}

RarePairs = dict[tuple[str | None, str], str | None]


class Target(NamedTuple):
    route: str
    parameters: dict[str, str]


class FileLinks(Links):
    """Addresses as file names. `targets` gathers them, with what each file is to hold."""

    static = True

    def __init__(self, filters: Parameters, rare_pairs: RarePairs) -> None:
        super().__init__(filters)
        self.site_filters, self.rare_pairs = filters, rare_pairs
        self.targets: dict[str, Target] = {}
        self._names: dict[tuple[object, ...], str] = {}

    def address(self, route: str, parameters: dict[str, str]) -> str:
        if route == "static":
            return parameters["file"]
        route, parameters = self._instead_of(route, parameters)
        facets = {}
        if route == "games":  # one file lists a player's games, and its script narrows them
            scope = next((k for k in ("player", "opponent", "matchup") if k in parameters), "")
            kept = {scope, "game", *self.site_filters}
            if is_duel(parameters.get("matchup")) and scope != "matchup":
                kept.discard("matchup")  # the file has it both ways
            facets = {key: parameters.pop(key) for key in list(parameters) if key not in kept}
            if facets and scope in ("", "matchup"):  # without facets, each game is listed once
                parameters["sides"] = "1"
            if "only" in facets:  # the games are named, whichever way they were played
                facets.pop("matchup", None)
        parameters = {k: v for k, v in parameters.items() if self.site_filters.get(k) != v}
        key = route, *sorted(parameters.items())
        if key not in self._names:
            self._names[key] = _file_name(route, parameters)
            self.targets[self._names[key]] = Target(route, parameters)
        return self._names[key] + (f"#{urlencode(facets)}" if facets else "")

    def _instead_of(self, route: str, given: dict[str, str]) -> Target:
        """A game or two say little about habits, and most players and pairs have no more."""
        player, opponent = given.get("player") or given.get("name"), given.get("opponent")
        if not self.game and route in ("opponent", "player", "games"):
            pair = (
                (player, opponent or "")
                if route == "opponent"
                else (None, player or opponent or "")
            )
            if game_id := self.rare_pairs.get(pair):
                return Target("game", {"game": game_id})
            if route == "opponent" and pair in self.rare_pairs:
                return Target("games", given)
        return Target(route, given)


def _file_name(route: str, parameters: dict[str, str]) -> str:
    if not parameters:
        return "index.html" if route == "home" else f"{route}.{_ENDINGS.get(route, 'html')}"
    # The hash tells apart names that differ only in case or in letters that are dropped.
    digest = hashlib.sha256(json.dumps(sorted(parameters.items())).encode()).hexdigest()[:10]
    words = plain_words(f"{route} {' '.join(parameters.values())}"[:50])
    return f"{'-'.join(words).lower()}-{digest}.{_ENDINGS.get(route, 'html')}"
