"""What the pages may change, when they are served to this computer alone."""
