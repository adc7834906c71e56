"""Small games, on a line. Planet 0 is the first player's home, and planet 1 the second's."""

from comsat.analytics.planetwars import rules
from comsat.parsers.planetwars.playback import Fleet, Playback, parse_playback, playback_text

# Written out by the contest's rules: 40 ships go 3 to a planet of 10, which then grows by 2.
BY_HAND = (
    "0,0,1,50,5:9,0,2,50,5:3,0,0,10,2|"
    "1.15,2.55,0.10,1.40.0.2.3.2:1.20,2.60,0.10,1.40.0.2.3.1:1.25,2.65,1.30:1.30,2.70,1.32:"
)


def played(planets, orders, turns):
    """`planets` are (x, owner, ships, growth), and `orders` (turn, source, destination, ships)."""
    opening = parse_playback(":".join(f"{x},0,{o},{s},{g}" for x, o, s, g in planets) + "|")
    places, states = opening.planets, list(opening.states)
    for turn in range(1, turns + 1):
        launches = [
            Fleet(states[-1].owners[a], ships, a, b, rules.trip_turns(places[a], places[b]), 0)
            for at, a, b, ships in orders
            if at == turn
        ]
        states.append(rules.step(places, states[-1], launches))
    return Playback(places, tuple(states))


def won_by(winner, ships=90):
    """The loser's only planet falls to an attack of so many ships."""
    planets = [(3 * owner, owner, 100 if owner == winner else 10, 1) for owner in (1, 2)]
    return playback_text(played(planets, [(1, winner - 1, 2 - winner, ships)], 3))


def wrapped(playback, one="Ann", two="Bob", game_id=1, **fields):
    lines = {"game_id": game_id, "map_id": 7, "timestamp": "2010-11-02 08:30:00"} | fields
    lines |= {"player_one": one, "player_two": two, "player_one_id": 11, "player_two_id": 22}
    return (
        "".join(f"{key}={value}\n" for key, value in lines.items())
        + f"playback_string={playback}\n"
    )
