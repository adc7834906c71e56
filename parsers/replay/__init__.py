"""The `.rep` format, in all three of its generations."""
