"""The limits that a tournament was played under. Its results do not state them."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from comsat.parsers.records.fields import whole
from comsat.parsers.records.model import Records
from comsat.parsers.records.source import HEAD_BYTES, TextFile
from comsat.parsers.records.tournament import FRAMES_A_SECOND, Verdict
from comsat.parsers.text_files import decode_file

# What the Manager has shipped with. These can explain an ending, and never decide a winner.
SHIPPED_FRAME_LIMITS = (85_714, 86_400)
SHIPPED_SLOW_FRAMES = {55: 320, 1000: 10, 10_000: 1}
# A bot that is made to leave plays on for this long.
LEAVING_FRAMES = 2
INFERRED_FRAME_LIMIT = "The frame limit is inferred, as no settings file is beside the results."


class Limits(NamedTuple):
    """None is unknown, and 0 `frames` is no limit.

    `slow_frames` says, for a time in milliseconds, how many longer frames forfeit the game.
    """

    frames: int | None = None
    slow_frames: dict[int, int] | None = None


def read_limits(file: TextFile, records: Records) -> Limits:
    """From the server's settings, which become part of what the records depend on."""
    for name in _settings_paths(file):
        if (data := file.beside(name)) is None:
            continue
        try:
            limits = (_from_ini if name.endswith(".ini") else _from_json)(decode_file(data))
        except (ValueError, TypeError, KeyError, OverflowError):
            records.problems.append((1, f"the limits in {name} beside it cannot be read"))
            records.context = name
            break
        records.context = repr(limits)
        return limits
    return Limits()


def read_script_limits(file: TextFile, records: Records) -> Limits:
    """Since September 2019, the detailed results' script begins with the limits on slow frames."""
    for folder in ("", "html/results/"):
        head = (file.beside(f"{folder}detailed_results_json.js") or b"")[:HEAD_BYTES]
        if found := re.search(r"var frameLimits = (\[.*?\])", decode_file(head)):
            with suppress(ValueError, TypeError, KeyError, OverflowError):
                limits = Limits(None, _slow_frames(json.loads(found[1])))
                records.context += repr(limits)
                return limits
    return Limits()


def _settings_paths(file: TextFile) -> list[str]:
    """The server writes detailed results to html/results, or to html until August 2017."""
    folders = [""]
    if file.path.parent.match("html"):
        folders.append("../")
    elif file.path.parent.match("html/results"):
        folders.append("../../")
    return [f"{folder}server_settings.{kind}" for folder in folders for kind in ("json", "ini")]


def _from_json(text: str) -> Limits:
    settings = json.loads(text)["tournamentModuleSettings"]
    return Limits(whole(settings["gameFrameLimit"]), _slow_frames(settings["timeoutLimits"]))


def _slow_frames(limits: Any) -> dict[int, int]:
    return {whole(limit["timeInMS"]): whole(limit["frameCount"]) for limit in limits}


def _from_ini(text: str) -> Limits:
    *_, frames = re.findall(r"(?im)^[ \t]*TMGameFrameLimit[ \t]+(\d+)", text)
    slow_frames = re.findall(r"(?im)^[ \t]*TMTimeout[ \t]+(\d+)[ \t]+(\d+)", text)
    return Limits(whole(frames), {whole(ms): whole(count) for ms, count in slow_frames})


def is_at_shipped_limit(frame: int) -> bool:
    return any(0 <= frame - limit < FRAMES_A_SECOND for limit in SHIPPED_FRAME_LIMITS)


def mark_frame_limit(verdicts: list[Verdict], limit: int | None) -> Iterable[Verdict]:
    """Tell which of the Manager's own verdicts were on score, at the frame limit.

    An unknown limit shows as a last frame that several games share and none goes past.
    """
    longest = max((verdict.last_frame for verdict in verdicts), default=0)
    at_longest = [verdict for verdict in verdicts if verdict.last_frame == longest]
    # Deterministic bots repeat a game, scores and all.
    is_shared = len({verdict.scores for verdict in at_longest}) > 1 and all(
        _went_by_score(verdict) for verdict in at_longest if verdict.counted
    )
    for verdict in verdicts:
        latest_frame = verdict.last_frame + (FRAMES_A_SECOND - 1) * verdict.rounded
        if limit is not None:
            reached = 0 < limit <= latest_frame
        else:
            reached = (is_shared and verdict.last_frame == longest) or is_at_shipped_limit(
                latest_frame
            )
        if reached and _went_by_score(verdict):
            inference = INFERRED_FRAME_LIMIT if limit is None else None
            yield verdict._replace(at_frame_limit=True, inference=inference)
        else:
            yield verdict


def _went_by_score(verdict: Verdict) -> bool:
    return (
        verdict.counted
        and verdict.last_frame > 0
        and verdict.winner is not None
        and verdict.scores[verdict.winner] == max(verdict.scores)
    )
