"""How well a player's hands kept up: hotkeys, multitasking and production."""
