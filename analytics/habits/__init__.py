"""Telling players apart by how they use keys and mouse."""
