"""Why a game was lost, and what sets a player's losses apart from their wins."""
