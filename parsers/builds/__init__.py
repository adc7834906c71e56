"""The files that bots keep their builds in: reading them, and writing them."""
