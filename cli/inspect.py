"""`comsat inspect`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from comsat.broodwar import format_time
from comsat.broodwar.serialising import plural, to_json
from comsat.cli.common.cells import printable
from comsat.cli.common.options import Format, FormatOption
from comsat.cli.common.output import note, print_rows

if TYPE_CHECKING:
    from comsat.analytics import GameSummary
    from comsat.parsers import Replay

_PLAYER_COLUMNS = ("name", "race", "team", "observer", "computer", "result", "apm", "eapm")


def inspect(
    replay: Annotated[Path, typer.Argument(help="A .rep file.")],
    output: FormatOption = Format.TABLE,
) -> None:
    """Show one replay's map, players, result and chat. Needs no warehouse.

    Example: comsat inspect LastReplay.rep
    """
    from comsat.analytics import summarize
    from comsat.parsers import read_replay

    game = read_replay(replay)
    summary = summarize(game)
    for warning in game.warnings:
        note(f"Warning: {warning}")
    facts = _facts(game, summary)
    if output is Format.JSON:
        print(to_json(facts, indent=2))
    elif output is Format.CSV:
        print_rows(_PLAYER_COLUMNS, facts["players"], output)
    else:
        _print_for_people(facts)


def _facts(game: "Replay", summary: "GameSummary") -> dict[str, Any]:
    names = {player.slot: player.name for player in summary.players}
    return {
        "map": game.map.name,
        "frames": game.frames,
        "played_at": game.started_at,
        "game_type": game.game_type,
        "title": game.title,
        "generation": game.generation,
        "matchup": summary.matchup,
        "command_count": len(game.commands),
        "ending": summary.outcome.ending,
        "evidence": summary.outcome.evidence,
        "warnings": game.warnings,
        "players": [asdict(player) for player in summary.players],
        "map_layout": {
            "width_tiles": game.map.width_tiles,
            "height_tiles": game.map.height_tiles,
            "tileset": game.map.tileset,
            "starts": len(game.map.starts),
            "minerals": len(game.map.minerals),
            "geysers": len(game.map.geysers),
        },
        "chat": [
            {"frame": line.frame, "player": names.get(line.slot), "text": line.text}
            for line in game.chat
        ],
    }


def _print_for_people(facts: dict[str, Any]) -> None:
    layout = facts["map_layout"]
    size = f"{layout['width_tiles']}x{layout['height_tiles']}"
    played = f"{facts['played_at']:%Y-%m-%d %H:%M} UTC" if facts["played_at"] else "date unknown"
    for line in (
        f"Game    {facts['matchup']}, {facts['game_type']}, {played}",
        f"Map     {facts['map']} ({size}, {plural(layout['starts'], 'start location')})",
        f"Length  {format_time(facts['frames'])}, {plural(facts['command_count'], 'command')}",
        f"Result  {facts['evidence']}",
        "",
    ):
        print(printable(line))
    rows = [
        player
        | {"name": player["name"] + " (computer)" * player["computer"]}
        | ({"race": None, "result": "observer"} if player["observer"] else {})
        for player in sorted(facts["players"], key=lambda p: (p["observer"], p["team"] or 0))
    ]
    print_rows(("name", "race", "team", "result", "apm", "eapm"), rows, Format.TABLE)
    if facts["chat"]:
        print()
    for said in facts["chat"]:
        speaker = said["player"] or "(observer)"
        print(printable(f"{format_time(said['frame']):>6}  {speaker}: {said['text']}"))
