SELECT status, format, count(*) AS files
FROM (SELECT status, format FROM sources UNION ALL SELECT 'skipped', NULL FROM skipped_files)
GROUP BY ALL
ORDER BY files DESC, status, format
