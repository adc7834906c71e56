"""An opponent's cheese, attacks, drops and expansions, from the events of their games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from comsat.analytics.story.wording import listed
from comsat.broodwar import format_time, parse_time
from comsat.broodwar.serialising import plural
from comsat.queries.findings import Finding, out_of, usual_time
from comsat.queries.report.replays import Deed, Played

_LONG_GAME_FRAME = parse_time("8:00")  # a shorter one says nothing of drops or a third base
_SURPRISES = {"recall": "A Recall", "nydus": "A Nydus Canal at an enemy base", "nuke": "A nuke"}

Firsts = dict[str, Deed]  # by game


def event_findings(games: Sequence[Played]) -> Iterator[Finding]:
    if told := [game for game in games if game.deeds is not None]:
        yield from _cheese(told)
        yield from _attacks(told)
        yield from _drops(told)
        yield from _expansions(told)


def usual_blow(games: Sequence[Played]) -> str | None:
    """Such as "at 6:10, at your natural", if at least half of these games have an attack."""
    blows = [game.first_blow for game in games if game.first_blow]
    if not blows or 2 * len(blows) < len(games):
        return None
    return f"at {usual_time(blow.frame for blow in blows)}{_usual_place(blows)}"


def usual_force(deeds: Iterable[Deed]) -> str:
    """The middle one of those that are led by the commonest unit."""
    forces = [deed.detail.split(", ") for deed in deeds if deed.detail]
    if not forces:
        return ""
    leaders = [force[0].partition(" ")[2].removesuffix("s") for force in forces]
    [(leader, _)] = Counter(leaders).most_common(1)
    alike = [force for force, one in zip(forces, leaders, strict=True) if one == leader]
    alike.sort(key=lambda force: int(force[0].partition(" ")[0]))
    force = alike[len(alike) // 2][:2]
    return f", with {listed(force)}" if " with " not in force[0] else ""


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
    usual, earliest = usual_time(frames), format_time(min(frames))
    return f"at {usual}" + f" (earliest {earliest})" * (earliest != usual)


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
    for kind, words in (("attack", "Their army attacks"), ("harass", "They harass")):
        if firsts := _firsts(games, kind):
            deeds = list(firsts.values())
            how = f"{_when(firsts)}{_usual_place(deeds)}{usual_force(deeds)}"
            text = f"{words} in {out_of(len(firsts), len(games))}, first {how}."
            yield Finding("attack", text, list(firsts), len(games))


def _drops(games: Sequence[Played]) -> Iterator[Finding]:
    if firsts := _firsts(games, "drop"):
        deeds = list(firsts.values())
        cargoes = Counter((d.detail or "").partition(" with ")[2].split(", ")[0] for d in deeds)
        cargo = next((f" ({cargo})" for cargo, _ in cargoes.most_common() if cargo), "")
        how = f"{_when(firsts)}{_usual_place(deeds)}{cargo}"
        text = f"They drop in {out_of(len(firsts), len(games))}, first {how}."
        yield Finding("drop", text, list(firsts), len(games))
    elif long := [game.game_id for game in games if game.end_frame >= _LONG_GAME_FRAME]:
        text = f"No drop in {plural(len(long), 'game')} of over {format_time(_LONG_GAME_FRAME)}."
        yield Finding("drop", text, long, len(long))
    for kind, words in _SURPRISES.items():
        if firsts := _firsts(games, kind):
            text = f"{words} in {out_of(len(firsts), len(games))}, first {_when(firsts)}."
            yield Finding("drop", text, list(firsts), len(games))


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
