"""Steamhammer's opponent model, `om_<Opponent>.txt`, and that of Locutus and other forks."""

import re
from collections.abc import Iterator
from typing import Any

from comsat.parsers.records.fields import flag, frame_of, known, race_of, whole
from comsat.parsers.records.model import Authority, GameRecord, Records, Side, Timing
from comsat.parsers.records.source import TextFile
from comsat.parsers.records.steamhammer_skills import read_skill

_MATCHUP = r"([PTZ])v(R?)([PTZU])"
_UNLABELLED = "1.3.1"  # its records start with the matchup
_SEEN = [
    "scouted us",
    "combat unit",
    "air",
    "static anti-air",
    "mobile anti-air",
    "cloak",
    "static detection",
    "mobile detection",
]
_OLD = ["opening", "predicted", "recognised", "won", "steal ordered", "stole", *_SEEN, "frames"]
_NEW = [
    "predicted",
    "recognised",
    "won",
    "own combat unit",
    "own gas",
    *_SEEN[:2],
    "gas spent",
    *_SEEN[2:],
    "frames",
]
# The lines of a record after its label, matchup and map.
_LAYOUTS = {
    _UNLABELLED: ["opening", "won", *_SEEN, "frames"],
    "1.4": _OLD,
    "2018-07-02": [*_OLD, "pylon harass"],
    "3.0": ["own base", "enemy base", "opening", *_NEW],
    "4.2.2": ["own base", "enemy base", "opening", "evaluation", *_NEW],
}
_OWN_EVENTS = {
    "own combat unit": "combat unit",
    "own gas": "gas gathered",
    "steal ordered": "steal ordered",
}


def read(file: TextFile) -> Records | None:
    labelled = rf"(?m)^\d[\d.-]+ *\n\s*{_MATCHUP} *\n"
    unlabelled = rf"{_MATCHUP} *\n.*\n.*\n[01] *\n(\d+ *\n){{9}}"
    if not (re.search(labelled, file.head) or re.match(unlabelled, file.head)):
        return None
    is_locutus = file.head.startswith("2018-07-02")
    writer = file.options.writer or ("Locutus" if is_locutus else "Steamhammer")
    opponent = file.opponent("om_")
    records = Records("Steamhammer", Authority.OWN, writer, opponent, rolling=True)
    for line, texts, is_whole in _split(file):
        with records.record_at(line):
            if not is_whole:
                raise ValueError("it has no END GAME")
            records.games.append(_game(line, texts, writer, opponent, records))
    return records


def _split(file: TextFile) -> Iterator[tuple[int, list[str], bool]]:
    """Each record's first line number, its lines, and whether it was ended."""
    first, texts = 0, list[str]()
    for number, text in enumerate(map(str.strip, file.text.split("\n")), 1):
        if text == "END GAME":
            yield first or number, texts, True
            first, texts = 0, []
        elif re.fullmatch(_MATCHUP, text) and len(texts) > 3 and texts[-1] in _LAYOUTS:
            yield first, texts[:-1], False  # a write was cut short, and another record follows
            first, texts = number - 1, [texts[-1], text]
        elif text or texts:  # within a record, an opening's name can be empty
            first = first or number
            texts.append(text)
    if any(texts):
        yield first, texts, False


def _game(line: int, texts: list[str], writer: str, opponent: str, records: Records) -> GameRecord:
    if re.fullmatch(_MATCHUP, texts[0]):
        texts = [_UNLABELLED, *texts]
    label, matchup, map_name = texts[0], re.fullmatch(_MATCHUP, texts[1]), texts[2]
    if label not in _LAYOUTS:
        raise ValueError(f"the format '{label}' is not known")
    if not matchup:
        raise ValueError(f"'{texts[1]}' is not a matchup")
    layout = _LAYOUTS[label]
    fields = {name: texts[3 + place] for place, name in enumerate(layout)}
    won = flag(fields["won"])
    if label == _UNLABELLED and not all(text[:1].isdecimal() for text in texts[4:]):
        raise ValueError("it names no format")
    timings = [
        Timing(
            int(name not in _OWN_EVENTS),
            _OWN_EVENTS.get(name, name),
            frame,
            name not in _OWN_EVENTS,
        )
        for name in (*_OWN_EVENTS, *_SEEN, "gas spent")
        if (frame := frame_of(fields.get(name)))
    ]
    details: dict[str, Any] = {"version": label, "enemy_random": bool(matchup[2])}
    for name in ("own base", "enemy base", "stole", "pylon harass"):
        if name in fields and (whole(fields[name]) or "base" not in name):
            details[name.replace(" ", "_")] = whole(fields[name])
    if 0 <= (evaluation := float(fields.get("evaluation", -1))) <= 1:
        details["evaluation"] = evaluation
    for offset, text in enumerate(texts[3 + len(layout) :], line + 3 + len(layout)):
        if ":" in text:  # anything else is a snapshot, which only 1.3.1 wrote
            with records.record_at(offset):
                timings += read_skill(text, details)
    # A rewrite under a newer label keeps these, and loses or changes the rest.
    key = [texts[1], map_name, *(fields[name] for name in ("opening", "won", "frames", *_SEEN[:2]))]
    sides = (
        Side(writer, race_of(matchup[1]), opening=known(fields["opening"])),
        Side(
            opponent,
            race_of(matchup[3]),
            True,
            plan=fields.get("recognised") or None,
            predicted_plan=fields.get("predicted") or None,
        ),
    )
    return GameRecord(
        line,
        "|".join(key),
        sides,
        int(not won),
        map=map_name,
        frames=frame_of(fields["frames"]),
        timings=tuple(timings),
        details=details,
    )
