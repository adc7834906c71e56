"""A map as players see it: its bases, and where buildings stand among them."""
