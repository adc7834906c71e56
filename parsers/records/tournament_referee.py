"""The Tournament Manager's rules on slow frames and the frame limit, which overrule the reports."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from comsat.parsers.records.tournament import FRAMES_A_SECOND, Verdict
from comsat.parsers.records.tournament_settings import (
    INFERRED_FRAME_LIMIT,
    LEAVING_FRAMES,
    SHIPPED_FRAME_LIMITS,
    SHIPPED_SLOW_FRAMES,
    Limits,
    is_at_shipped_limit,
)

_INFERRED_TIME_OUT = "The time-out is inferred, as no settings file is beside the results."
_UNSETTLED = "The winner depends on {}. Put server_settings.json beside the results."
_HOUR_FRAMES = SHIPPED_FRAME_LIMITS[0]
_ROUND_LIMITS = (100, 60 * FRAMES_A_SECOND)


class Reported(NamedTuple):
    """A game by its reports alone.

    `claims` are the sides that say they won. `past_the_hour` is the reports' flag for the frame
    limit, which the Manager's module sets after frame 85,714 whatever the limit is. `slow_counts`
    are (side, milliseconds, frames), and the first of them to reach its limit forfeits.
    """

    verdict: Verdict
    claims: set[int]
    both_ended: bool
    past_the_hour: bool
    slow_counts: list[tuple[int, int, int]]


def apply_limits(games: list[Reported], limits: Limits) -> Iterator[Verdict]:
    """A winner that rests on an unknown limit is unknown, unless the games show that limit."""
    slow_frames = _possible_slow_frames(games) if limits.slow_frames is None else limits.slow_frames
    verdicts = [_apply_slow_frames(game, slow_frames, limits) for game in games]
    cut_short = _frames_of_limits(games, verdicts) if limits.frames is None else set()
    for verdict in verdicts:
        on_score = verdict._replace(
            winner=int(verdict.scores[1] > verdict.scores[0]),
            at_frame_limit=True,
            unrefereed=False,
            inference=None,
        )
        if not verdict.counted or verdict.last_frame <= 0:
            yield verdict._replace(unrefereed=False, inference=None)
        elif limits.frames is not None:
            yield on_score if 0 < limits.frames <= verdict.last_frame else verdict
        elif verdict.last_frame in cut_short or (
            is_at_shipped_limit(verdict.last_frame) and on_score.winner == verdict.winner
        ):
            yield on_score._replace(inference=INFERRED_FRAME_LIMIT)
        elif not verdict.inference and (
            verdict.winner is None or is_at_shipped_limit(verdict.last_frame)
        ):
            yield verdict._replace(winner=None, inference=_UNSETTLED.format("the frame limit"))
        else:
            yield verdict


def _possible_slow_frames(games: list[Reported]) -> dict[int, int]:
    """The shipped limits that no bot played on past, for one that reaches a limit has to leave."""
    exceeded = {
        ms
        for game in games
        for _, ms, count in game.slow_counts
        if count > SHIPPED_SLOW_FRAMES.get(ms, 0) + LEAVING_FRAMES
    }
    return {ms: most for ms, most in SHIPPED_SLOW_FRAMES.items() if ms not in exceeded}


def _apply_slow_frames(game: Reported, slow_frames: dict[int, int], limits: Limits) -> Verdict:
    for side, ms, count in game.slow_counts:
        if ms not in slow_frames or count < slow_frames[ms]:
            continue
        forfeit = game.verdict._replace(winner=1 - side, timed_out=side)
        if limits.slow_frames is not None:
            return forfeit
        if side in game.claims:
            unsettled = _UNSETTLED.format("the limits on slow frames")
            return game.verdict._replace(winner=None, inference=unsettled)
        return forfeit._replace(inference=_INFERRED_TIME_OUT)
    if any(count > 0 and ms not in slow_frames for _, ms, count in game.slow_counts):
        return game.verdict._replace(unrefereed=True)
    return game.verdict


def _frames_of_limits(games: list[Reported], verdicts: list[Verdict]) -> set[int]:
    """The last frames of games that a frame limit ended. There both bots leave, and neither wins.

    Bots also leave together by chance, so the frame has to look like a limit as well.
    """
    longest = max((verdict.last_frame for verdict in verdicts), default=0)
    unwon = [
        game
        for game, verdict in zip(games, verdicts, strict=True)
        if game.both_ended and not game.claims and verdict.timed_out is None
    ]
    different_games = {(game.verdict.last_frame, frozenset(game.verdict.scores)) for game in unwon}
    games_at = Counter(frame for frame, _ in different_games)
    return {
        frame
        for game in unwon
        for frame in [game.verdict.last_frame]
        if games_at[frame] > 1
        or is_at_shipped_limit(frame)
        or (game.past_the_hour and frame <= _HOUR_FRAMES)  # from a module that was put right
        or (frame >= longest - LEAVING_FRAMES and (game.past_the_hour or _is_round(frame)))
    }


def _is_round(last_frame: int) -> bool:
    return any(last_frame % step <= LEAVING_FRAMES for step in _ROUND_LIMITS)
