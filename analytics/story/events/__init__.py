"""What each player did that a commentator would mention, with a module for each family."""
