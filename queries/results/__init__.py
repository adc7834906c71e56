"""Who beats whom: win rates, ratings and the metagame."""
