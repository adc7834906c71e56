"""The members of each kind of archive, read in memory."""
