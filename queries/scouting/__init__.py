"""What an opponent does, and when."""
