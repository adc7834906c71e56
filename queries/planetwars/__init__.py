"""Questions about games of Planet Wars."""
