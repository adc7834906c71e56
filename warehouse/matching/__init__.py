"""From reports to games: which reports are one game, and which names one player."""
