WITH told AS (
    SELECT source_id, line, report_id = game_id AS is_main FROM reports WHERE game_id = $game_id
    -- if traced
    UNION ALL SELECT source_id, NULL, false FROM game_traces WHERE game_id = $game_id
    -- end
)
SELECT path, format, line, status, message
FROM sources JOIN told USING (source_id)
ORDER BY NOT is_main, path
