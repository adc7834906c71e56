-- A row for each path, and for each source that no path holds any more.
-- A path that is skipped now no longer holds what was once read from it.
WITH held AS (FROM source_paths ANTI JOIN skipped_files USING (path))
SELECT source_id, held.path, format, status, message FROM held JOIN sources USING (source_id)
UNION ALL
SELECT source_id, path, format, 'replaced', NULL
FROM sources ANTI JOIN held USING (source_id)
WHERE format IS NOT NULL
UNION ALL
SELECT DISTINCT NULL, path, NULL, 'skipped', message FROM skipped_files
