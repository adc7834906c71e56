SELECT column_name AS name, data_type AS type, comment
FROM duckdb_columns()
WHERE table_name = $table AND NOT internal AND column_name IN (SELECT unnest($columns))
ORDER BY column_index
