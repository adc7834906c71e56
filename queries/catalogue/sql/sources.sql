WITH files AS (
    -- include catalogue/source_files
), shown AS (
    SELECT *, list_position(['failed', 'damaged', 'skipped', 'ok', 'replaced'], status) AS rank
    FROM files
    WHERE $status IS NULL OR status = $status
    ORDER BY rank, message IS NULL, format = 'replay', path, source_id
    LIMIT $limit
), told AS (
    SELECT source_id, count(*) AS games, if(count(*) = 1, min(game_id), NULL) AS game_id
    FROM (SELECT source_id, game_id FROM reports UNION ALL FROM planetwars_copies)
    SEMI JOIN shown USING (source_id)
    GROUP BY source_id
), tallied AS (
    SELECT source_id, sum(wins::BIGINT + losses)::BIGINT AS tallied_games
    FROM source_tallies SEMI JOIN shown USING (source_id)
    GROUP BY source_id
)
SELECT
    path, format, status,
    nullif(concat_ws(' ', shown.message, CASE
        WHEN status = 'replaced' THEN 'An earlier version: the file has changed since.'
        WHEN games IS NOT NULL OR format IS NULL THEN NULL
        WHEN tallied_games IS NOT NULL THEN printf(
            'It holds running totals of %,d %s, and no single game.',
            tallied_games, if(tallied_games = 1, 'game', 'games')
        )
        WHEN format LIKE '% log' THEN 'It completes the result beside it.'
        WHEN format = 'CherryVis part' THEN 'It is part of the trace beside it.'
        WHEN source_id IN (SELECT source_id FROM game_traces) THEN 'It is the trace of the replay beside it.'
        WHEN format = 'CherryVis trace' THEN 'The replay that belongs beside it is not in the warehouse.'
        ELSE 'It holds no game.'
    END), '') AS message,
    coalesce(games, 0) AS games, game_id, coalesce(tallied_games, 0) AS tallied_games,
    source_id
FROM shown LEFT JOIN told USING (source_id) LEFT JOIN tallied USING (source_id)
ORDER BY rank, shown.message IS NULL, format = 'replay', path, source_id
