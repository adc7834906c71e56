"""What would have happened. All of it is simulated."""
