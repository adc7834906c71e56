SELECT b.report_id AS of_game, p.name AS player, b.* EXCLUDE (report_id)
FROM report_buildings b
JOIN players p ON p.game_id = b.report_id AND p.slot = b.slot
WHERE b.report_id -- include these_games
ORDER BY b.frame, b.slot, b.x, b.y, b.name
