"""What a replay or a record file says, as the rows of the warehouse's tables."""
