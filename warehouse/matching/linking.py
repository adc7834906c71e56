"""Which of the reports about two players are one game.

Each channel (a format and its writer, or the replays) tells of a game once. So reports are first
grouped into games within each channel, and games of different channels are then joined where each
fits only the other. Nothing here depends on the order in which reports came.
"""

from collections import defaultdict

from comsat.warehouse.matching.clues import CLUES, NO_CLUE, GameIndex
from comsat.warehouse.matching.repeats import number_repeats
from comsat.warehouse.matching.reports import REPLAY, Game, Report


def link_reports(reports: list[Report]) -> list[Game]:
    """The games of one pair of players. `reports` come best evidence first."""
    replays = {f"replay {r.report_id}": r for r in reports if r.channel == REPLAY}
    channels: dict[str, list[Report]] = defaultdict(list)
    summaries: dict[Report, list[Report]] = defaultdict(list)  # of traces, by their replay
    for report in reports:
        if report.link in replays:
            summaries[replays[report.link]].append(report)
        else:
            channels[report.channel].append(report)
    first, *others = map(_games_within_channel, channels.values())
    games = [game.gather_facts() for game in first] if others else first
    for new_games in others:
        games += _join(games, [new_game.gather_facts() for new_game in new_games])
    if summaries:
        places = {report: place for place, report in enumerate(reports)}
        for game in games:
            if more := [summary for r in game.reports for summary in summaries.get(r, ())]:
                game.reports = sorted(game.reports + more, key=places.__getitem__)
    return games


def _games_within_channel(reports: list[Report]) -> list[Game]:
    if reports[0].channel == REPLAY:
        repeats = dict.fromkeys((report.report_id for report in reports), 0)
    else:
        repeats = number_repeats(reports, rolling=reports[0].rolling)
    new_games: dict[tuple[str, int], list[Report]] = defaultdict(list)
    for report in reports:
        new_games[report.identity, repeats[report.report_id]].append(report)
    return [Game(same) for same in new_games.values()]


def _join(games: list[Game], new_games: list[Game]) -> list[Game]:
    """Add each new game to the one game that it fits, and return the rest."""
    for clue in CLUES:
        if not (games and new_games):
            return new_games
        old, new = GameIndex(games, clue), GameIndex(new_games, clue)
        pairs = {
            new_game: fits[0]
            for new_game in new_games
            if len(fits := old.fitting(new_game, 2)) == 1 and len(new.fitting(fits[0], 2)) == 1
        }
        for new_game, game in pairs.items():
            game.reports += new_game.reports
            game.gather_facts()
        joined = set(pairs.values())
        games = [game for game in games if game not in joined]
        new_games = [new_game for new_game in new_games if new_game not in pairs]
    _mark_ambiguous(games, new_games)
    return new_games


def _mark_ambiguous(games: list[Game], new_games: list[Game]) -> None:
    """A record with no time, length or link could be any game, so it marks only one rival."""
    old = GameIndex(games, NO_CLUE)
    for new_game in new_games:
        for game in old.fitting(new_game, 1):
            game.ambiguous = new_game.ambiguous = True
    new = GameIndex(
        [game for game in new_games if game.frames or game.seconds or game.links], NO_CLUE
    )
    for game in games:
        game.ambiguous |= bool(new.fitting(game, 1))
