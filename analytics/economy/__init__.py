"""One player's economy by the engine's rules. It knows nothing of replays."""
