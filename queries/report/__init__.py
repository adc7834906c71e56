"""The scouting report on an opponent."""
