"""From files to rows: what each source says about each game, as a report."""
