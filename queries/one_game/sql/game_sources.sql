WITH told AS (
    SELECT game_id, source_id, line, report_id = game_id AS is_main FROM reports
    -- if traced
    UNION ALL SELECT game_id, source_id, NULL, false FROM game_traces
    -- end
)
SELECT game_id AS of_game, path, format, line, status, message
FROM sources JOIN told USING (source_id)
WHERE game_id -- include these_games
ORDER BY NOT is_main, path
