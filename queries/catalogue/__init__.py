"""What a warehouse holds: its games and its sources."""
