"""The best builds of each matchup, as files for a bot."""
