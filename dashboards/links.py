"""The pages' addresses. Names go in the query string, since they can hold slashes and dots."""

from urllib.parse import urlencode


def player_url(name: str) -> str:
    return f"/player?{urlencode({'name': name})}"


def opponent_url(player: str, opponent: str) -> str:
    return f"/opponent?{urlencode({'player': player, 'opponent': opponent})}"


def game_url(game_id: str) -> str:
    return f"/game/{game_id}"
