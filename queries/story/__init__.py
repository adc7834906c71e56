"""What happened in games: fights, events, states, and what plays a game back on its map."""
