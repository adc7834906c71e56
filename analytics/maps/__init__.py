"""A map as players see it: its ground, its bases, and the ways between them."""
