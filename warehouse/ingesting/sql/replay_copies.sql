-- Where a game's replays lie, the longest first.
SELECT p.path, p.file, s.sha256, (SELECT coalesce(list(name ORDER BY team, slot), []) FROM players WHERE game_id = $1)
FROM reports r JOIN sources s USING (source_id) JOIN source_paths p USING (source_id)
WHERE r.game_id = $1 AND r.format = 'replay'
ORDER BY r.report_id <> r.game_id, p.path
