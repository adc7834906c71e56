"""Who is behind a name, by their habits."""
