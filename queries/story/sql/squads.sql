SELECT p.name AS player, s.* EXCLUDE (report_id)
FROM report_squads s
JOIN players p ON p.game_id = s.report_id AND p.slot = s.slot
WHERE s.report_id = $game_id
ORDER BY s.frame, s.slot, s.value DESC, s.x, s.y, s.name
