WITH files AS (
    SELECT source_id, path, format, status, message FROM sources
    UNION ALL BY NAME
    SELECT path, 'skipped' AS status, message FROM skipped_files
), shown AS (
    SELECT *, list_position(['failed', 'damaged', 'skipped', 'ok'], status) AS rank
    FROM files
    WHERE $status IS NULL OR status = $status
    ORDER BY rank, message IS NULL, format = 'replay', path
    LIMIT $limit
), told AS (
    SELECT source_id, count(*) AS games, if(count(*) = 1, min(game_id), NULL) AS game_id
    FROM reports SEMI JOIN shown USING (source_id)
    GROUP BY source_id
)
SELECT path, format, status, message, coalesce(games, 0) AS games, game_id
FROM shown LEFT JOIN told USING (source_id)
ORDER BY rank, message IS NULL, format = 'replay', path
