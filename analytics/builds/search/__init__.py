"""Which of the doubtful orders the money and the supply allowed."""
