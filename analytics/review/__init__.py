"""Why games were lost: lapses in one game, and patterns over many."""
