"""The facts and the builds of one game."""
