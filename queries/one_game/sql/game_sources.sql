SELECT path, reports.format, line, status, message
FROM sources JOIN reports USING (source_id)
WHERE game_id = $game_id
ORDER BY report_id <> game_id, path
