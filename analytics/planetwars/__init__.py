"""Planet Wars: its rules, the result, and a contestant's review of a game."""
