SELECT game_id AS of_game, p.slot, t.* EXCLUDE (report_id, slot)
FROM players p JOIN report_tactics t ON (t.report_id, t.slot) = (p.steps_id, p.steps_slot)
WHERE game_id -- include these_games
