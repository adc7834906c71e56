"""An opponent's cheese, attacks, drops and expansions, from the events of their games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from comsat.analytics.story.wording import listed
from comsat.broodwar import format_time, parse_time
from comsat.broodwar.serialising import plural
from comsat.queries.findings import Finding, out_of
from comsat.queries.report.replays import Deed, Played

_LONG_GAME_FRAME = parse_time("8:00")  # a shorter one says nothing of drops or a third base
_DROPS = {"drop": "They drop", "recall": "A Recall", "nydus": "A Nydus Canal", "nuke": "A nuke"}
_MOST_RAIDS = 2

Firsts = dict[str, Deed]  # by game


def event_findings(games: Sequence[Played]) -> Iterator[Finding]:
    if told := [game for game in games if game.deeds is not None]:
        yield from _cheese(told)
        yield from _attacks(told)
        yield from _drops(told)
        yield from _expansions(told)


def usual_blow(games: Sequence[Played]) -> str | None:
    """Such as "at 6:10, at your natural, with 9 Mutalisks", if half of these games have one."""
    blows = [game.first_blow for game in games if game.first_blow]
    if not blows or 2 * len(blows) < len(games):
        return None
    middle = middle_deed(blows)
    return f"at {format_time(middle.frame)}{_usual_place(blows)}{force_words(middle)}"


def middle_deed(deeds: Iterable[Deed]) -> Deed:
    """A time and a force are told from one game, since an average of either may never have been."""
    in_order = sorted(deeds, key=lambda deed: deed.frame)
    return in_order[(len(in_order) - 1) // 2]


def force_words(deed: Deed) -> str:
    """A drop's force is its cargo."""
    units = (deed.detail or "").rpartition(" with ")[2].split(", ")[:2]
    return f", with {listed(units)}" if deed.detail else ""


def _leader(deed: Deed) -> str:
    return (deed.detail or "").split(", ")[0].partition(" ")[2].removesuffix("s")


def _place(deed: Deed) -> str:
    """As the reader would call it, who is the one being attacked."""
    if deed.is_at_home or not (deed.is_owned or deed.place.startswith("the ")):
        return "in the open"
    if not deed.is_owned:
        return "in the open" if deed.place == "the centre" else "at an expansion"
    return "in your main" if deed.place == "main" else "at your natural"


def _usual_place(deeds: Sequence[Deed]) -> str:
    [(place, count)] = Counter(map(_place, deeds)).most_common(1)
    return f", {'mostly ' * (count < len(deeds))}{place}" if 2 * count > len(deeds) else ""


def _firsts(games: Sequence[Played], *kinds: str) -> Firsts:
    return {game.game_id: deeds[0] for game in games if (deeds := game.all_of(*kinds))}


def _when(firsts: Firsts) -> str:
    frames = [deed.frame for deed in firsts.values()]
    usual, earliest = format_time(middle_deed(firsts.values()).frame), format_time(min(frames))
    return f"at {usual}" + f" (earliest {earliest})" * (earliest != usual)


def _how(firsts: Firsts) -> str:
    deeds = list(firsts.values())
    return f"{_when(firsts)}{_usual_place(deeds)}{force_words(middle_deed(deeds))}"


def _cheese(games: Sequence[Played]) -> Iterator[Finding]:
    kinds: dict[str, Firsts] = {}
    for game in games:
        for deed in game.all_of("rush", "proxy")[:1]:
            thing = (deed.detail or "").split(", ")[0].lstrip("0123456789 ")
            words = f"A {thing.removesuffix('s')} rush" if deed.kind == "rush" else f"Proxy {thing}"
            kinds.setdefault(words, {})[game.game_id] = deed
    for words, firsts in sorted(kinds.items(), key=lambda kind: -len(kind[1])):
        text = f"{words} in {out_of(len(firsts), len(games))}, begun {_when(firsts)}."
        yield Finding("cheese", text, list(firsts), len(games))
    if not kinds:
        text = f"No rush or proxy in {plural(len(games), 'game')}."
        yield Finding("cheese", text, [game.game_id for game in games], len(games))


def _attacks(games: Sequence[Played]) -> Iterator[Finding]:
    raids: dict[str, Firsts] = {}
    for game in games:
        for deed in game.all_of("harass"):
            raids.setdefault(_leader(deed), {}).setdefault(game.game_id, deed)
    kinds = [("They harass", firsts) for firsts in sorted(raids.values(), key=len, reverse=True)]
    for words, firsts in [*kinds[:_MOST_RAIDS], ("They attack in force", _firsts(games, "attack"))]:
        if firsts:
            text = f"{words} in {out_of(len(firsts), len(games))}, first {_how(firsts)}."
            yield Finding("attack", text, list(firsts), len(games))


def _drops(games: Sequence[Played]) -> Iterator[Finding]:
    for kind, words in _DROPS.items():
        if firsts := _firsts(games, kind):
            text = f"{words} in {out_of(len(firsts), len(games))}, first {_how(firsts)}."
            yield Finding("drop", text, list(firsts), len(games))
    long = [game.game_id for game in games if game.end_frame >= _LONG_GAME_FRAME]
    if long and not _firsts(games, *_DROPS):
        text = f"No drop in {plural(len(long), 'game')} of over {format_time(_LONG_GAME_FRAME)}."
        yield Finding("drop", text, long, len(long))


def _expansions(games: Sequence[Played]) -> Iterator[Finding]:
    seconds, thirds = (
        {game.game_id: bases[at] for game in games if len(bases := game.all_of("expand")) > at}
        for at in (0, 1)
    )
    if not seconds:
        text = f"They stayed on one base in {out_of(len(games), len(games))}."
        yield Finding("expansion", text, [game.game_id for game in games], len(games))
        return
    text = f"Second base {_when(seconds)}, in {out_of(len(seconds), len(games))}."
    if hidden := sum(not deed.is_at_home for deed in seconds.values()):
        text += f" In {hidden} it was not at their natural."
    text += f" Third {_when(thirds)}, in {len(thirds)}." if thirds else " Never a third."
    yield Finding("expansion", text, list(seconds), len(games))
