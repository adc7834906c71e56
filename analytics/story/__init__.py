"""What happened in the whole game: fights, events, states, and who was ahead."""
