"""A game's story in a few lines. Each leads to its moment on the map."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from comsat.analytics.story.narrative import Line
from comsat.broodwar import format_time
from comsat.dashboards.figures.game import Look
from comsat.dashboards.parts.cards import section
from comsat.dashboards.parts.markup import html, joined
from comsat.dashboards.parts.moments import Moment
from comsat.queries.one_game.narrative import GameStory
from comsat.queries.story.coverage import NO_ARMIES
from comsat.queries.what_if.real_fights import lacks_armies


def story_card(
    told: GameStory, listed: Sequence[Moment], looks: dict[int, Look], *, can_simulate: bool
) -> Markup | None:
    what_ifs = {(one.frame, one.x, one.y): one.what_if for one in listed if one.what_if}
    marks = {
        line: html('<b class="turn" style="--player:{}">{}</b>', colour, number)
        for number, (line, colour) in enumerate(turning_points(told, looks), 1)
    }
    lines = (
        html(
            "<li><a {}><time>{}</time>{}<span>{} {}</span></a>{}</li>",
            moment_link(line),
            format_time(line.frame),
            marks.get(line, html("<i></i>")),
            _with_colours(line.text, looks),
            html("<small>{}</small>", line.detail) if line.detail else "",
            _what_if(what_ifs.get((line.frame, line.x or 0, line.y or 0))),
        )
        for line in told.lines
    )
    sentences = _notes(told) + [NO_ARMIES] * (can_simulate and lacks_armies(told.fights))
    notes = html('<p class="note">{}</p>', " ".join(sentences))
    return section("The story", html('<ol class="story">{}</ol>', joined(lines)), notes)


def _what_if(address: str | None) -> Markup:
    return html('<a class="what-if" href="{}">What if</a>', address) if address else Markup()


def _notes(told: GameStory) -> list[str]:
    if told.coverage.missing:
        return told.coverage.notes
    inferred = "A replay holds only commands, so ~ marks an estimate. Losses are minerals plus gas."
    return [inferred, *told.coverage.notes]


def turning_points(told: GameStory, looks: dict[int, Look]) -> list[tuple[Line, str]]:
    """Each with the colour of the team that it favoured."""
    return [
        (line, team_colour(told, looks, line.team)) for line in told.lines if line.team is not None
    ]


def team_colour(told: GameStory, looks: dict[int, Look], team: int) -> str:
    return next(looks[player.slot].colour for player in told.players if player.team == team)


def moment_link(line: Line) -> Markup:
    """The attributes of a link that playback.js follows."""
    place = Markup()
    if line.x is not None:
        place = html(' data-x="{}" data-y="{}" data-caption="{}"', line.x, line.y, line.text)
    return html('href="#t={}" data-frame="{}"{}', format_time(line.frame), line.frame, place)


def _with_colours(text: str, looks: dict[int, Look]) -> Markup:
    """A name that is a number or a small word would be found where it is not meant."""
    colours = {
        look.name: look.colour
        for look in looks.values()
        if not re.fullmatch(r"[\d\W]{0,3}|[a-z]{1,3}", look.name)
    }
    if not colours:
        return Markup.escape(text)
    names = "|".join(map(re.escape, sorted(colours, key=len, reverse=True)))
    return joined(
        html('<bdi class="who" style="--player:{}">{}</bdi>', colours[part], part)
        if at % 2
        else part
        for at, part in enumerate(re.split(rf"(?<!\w)({names})(?!\w|'s (?!team))", text))
    )
