SELECT
    p.slot, p.name AS spelling, coalesce(n.name, p.name) AS name, p.race, p.observer, p.computer,
    h.habits, r.game_type, r.seed, r.lobby_key, r.checkpoints, s.status, s.analysis_version
FROM (FROM reports WHERE report_id = $game_id AND format = 'replay') r
JOIN sources s USING (source_id)
JOIN (FROM report_players WHERE report_id = $game_id) p USING (report_id)
LEFT JOIN (FROM report_habits WHERE report_id = $game_id) h USING (report_id, slot)
LEFT JOIN names n ON n.spelling = p.name AND n.loose = p.loose
ORDER BY p.slot
