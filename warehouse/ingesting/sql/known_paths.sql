-- Every path that the warehouse remembers, with the file on disk, unless that was overwritten.
SELECT path, file FROM source_paths
UNION SELECT path, encode(path) FROM skipped_files
UNION SELECT path, NULL FROM former_paths
