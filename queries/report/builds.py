"""An opponent's usual builds: what each makes, when it attacks, and what gives it away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from comsat.analytics import OpeningRules
from comsat.analytics.review.tells import find_tell
from comsat.analytics.story.wording import listed
from comsat.broodwar import Item, Kind, Race, format_time, parse_time
from comsat.broodwar.serialising import ordinal
from comsat.broodwar.tech_tree import all_prerequisites
from comsat.queries.findings import Finding, out_of
from comsat.queries.report.attacks import usual_blow
from comsat.queries.report.replays import Played

_MOST_BUILDS = 3
_MOST_NAMED, _MOST_POOLED = 4, 3
_LAST_TELL_FRAME = parse_time("7:00")


def build_findings(
    games: Sequence[Played], peers: Sequence[Played], race: Race, rules: OpeningRules
) -> Iterator[Finding]:
    """`peers` are other players' games of the matchup."""
    games = [game for game in games if game.strategy]
    groups = _groups(games)
    shown = _MOST_BUILDS + (len(groups) == _MOST_BUILDS + 1)
    for name, group in groups[:shown]:
        sentences = [f"{name}, {out_of(len(group), len(games))}."]
        made = _made(group, race, rules)
        if made:
            times = (f"{_label(item)} at {format_time(frame)}" for item, frame in made.items())
            sentences.append(f"{', '.join(times)}.")
        if blow := usual_blow(group):
            sentences.append(f"First attack {blow}.")
        # One game has many quirks, and a mixture of builds has nothing to give away.
        if len(group) > 1 and len({game.follow_up for game in group}) == 1:
            sentences += _tell(group, games, peers, race, made)
        yield Finding("build", " ".join(sentences), [game.game_id for game in group], len(games))
    if rest := groups[shown:]:
        names = [name + f" ({len(group)})" * (len(group) > 1) for name, group in rest[:_MOST_NAMED]]
        names += [f"{len(rest) - len(names)} more"] * (len(rest) > len(names))
        others = {game.game_id for _, group in rest for game in group}
        ids = [game.game_id for game in games if game.game_id in others]
        text = f"Otherwise, in {out_of(len(ids), len(games))}: {listed(names)}."
        yield Finding("build", text, ids, len(games))


def _groups(games: Sequence[Played]) -> list[tuple[str, list[Played]]]:
    """The commonest first, and then the latest.

    Builds seen once are pooled by their follow-up, or else their opening. Cheese is kept apart.
    """
    groups: list[list[Played]] = []
    left = list(games)
    for part in ("strategy", "follow_up", "opening"):
        alike: dict[tuple[str | None, bool], list[Played]] = defaultdict(list)
        for game in left:
            is_cheese = part == "follow_up" and bool(game.all_of("rush", "proxy"))
            alike[getattr(game, part), is_cheese].append(game)
        shared = [group for (name, _), group in alike.items() if name and len(group) > 1]
        pooled = {game.game_id for group in shared for game in group}
        groups, left = groups + shared, [game for game in left if game.game_id not in pooled]
    groups += [[game] for game in left]
    places = {game.game_id: at for at, game in enumerate(games)}
    groups.sort(key=lambda group: (-len(group), -places[group[-1].game_id]))
    return [(_name(group), group) for group in groups]


def _name(group: Sequence[Played]) -> str:
    openings, follow_ups = (
        list(dict.fromkeys(filter(None, names)))
        for names in zip(*((game.opening, game.follow_up) for game in group), strict=True)
    )
    first = " or ".join(openings) if len(openings) <= _MOST_POOLED else "Various openings"
    if 0 < len(follow_ups) <= _MOST_POOLED:
        return f"{first} into {' or '.join(follow_ups)}"
    return first


def _shared(group: Sequence[Played]) -> dict[str, str]:
    """The `follow_up` and the `opening`, as far as all these games have the same."""
    names = {part: {getattr(game, part) for game in group} for part in ("follow_up", "opening")}
    return {part: name for part, some in names.items() if len(some) == 1 and (name := some.pop())}


def _made(group: Sequence[Played], race: Race, rules: OpeningRules) -> dict[Item, int]:
    """When the first two things that the build is named for are usually ready."""
    times = {}
    for item in rules.made_for(race, next(iter(_shared(group).values()))):
        frames = [
            g.ready[item.name] for g in group if g.ready.get(item.name, g.end_frame) < g.end_frame
        ]
        if 2 * len(frames) >= len(group):
            times[item] = frames
    items = sorted(times, key=lambda item: (median(times[item]), item.name))[:2]
    return {item: round(median(times[item])) for item in items}


def _label(item: Item) -> str:
    return item.plural_label if item.kind is Kind.UNIT else item.label


def _tell(
    group: Sequence[Played],
    games: Sequence[Played],
    peers: Sequence[Played],
    race: Race,
    made: dict[Item, int],
) -> list[str]:
    """Held against their own other builds, and against those of the matchup."""
    if 2 * sum(bool(game.all_of("proxy")) for game in group) > len(group):
        return ["It is proxied, so what their main lacks gives it away."]
    # Nearly every TvP goes into Mech, so it is the rarer part of the name that has to be told.
    shared = _shared(group)
    parts = list(shared)[:1] if race is Race.ZERG else shared
    part = min(parts, key=lambda part: sum(getattr(game, part) == shared[part] for game in peers))
    before_frame = max(made.values(), default=_LAST_TELL_FRAME)
    needs = {need for item in made for need in all_prerequisites(item)}

    def is_other(game: Played) -> bool:
        """One that ended on its way to the same units only has another name."""
        is_on_the_way = made and all((need, 1) in game.starts for need in needs)
        was_cut_short = is_on_the_way and game.end_frame < before_frame
        return getattr(game, part) not in (shared[part], None) and not was_cut_short

    others = ([game.starts for game in some if is_other(game)] for some in (games, peers))
    tell = find_tell(
        [game.starts for game in group], *others, before_frame=min(before_frame, _LAST_TELL_FRAME)
    )
    if not tell:
        return []
    item, number = tell.thing
    thing = f"{ordinal(number)} {item.label}" if number > 1 else item.label
    return [f"The {thing} at {format_time(tell.frame)} gives it away."]
