"""CherryVis traces: what a bot thought during a game."""
