"""What the commands alone say about each order to make something, before money is counted."""
