"""The battle model: two armies on open ground, their scripts, and evolved control."""
