-- Every path that the warehouse remembers, with the file on disk that holds it, if that is known.
SELECT path, min(file) FROM (
    SELECT path, file FROM source_paths
    UNION ALL SELECT path, NULL FROM sources
    UNION ALL SELECT path, NULL FROM skipped_files
)
GROUP BY path
