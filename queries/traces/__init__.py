"""What a bot thought, by its trace."""
