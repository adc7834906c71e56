"""Once the builds are known: which tag each unit and building had, where it went, and its end."""
