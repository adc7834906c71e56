"""My timings beside those of other players."""
