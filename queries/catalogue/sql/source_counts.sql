SELECT status, format, count(*) AS files
FROM (
    -- include catalogue/source_files
)
GROUP BY ALL
ORDER BY files DESC, status, format
