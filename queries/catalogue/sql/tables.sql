FROM (
    SELECT table_name AS name, comment FROM duckdb_tables()
    UNION ALL SELECT view_name, comment FROM duckdb_views() WHERE NOT internal
)
WHERE name IN (SELECT unnest($tables))
ORDER BY name
