-- A replay is its own report, which spares a search among all reports.
SELECT source_id AS game_id, path FROM sources WHERE source_id IN (SELECT game_id FROM met)
UNION ALL
SELECT game_id, path FROM reports JOIN sources USING (source_id)
WHERE report_id IN (SELECT game_id FROM met WHERE game_id NOT IN (SELECT source_id FROM sources))
