SELECT * EXCLUDE (game_id, steps_id, steps_slot) FROM players WHERE game_id = $game_id ORDER BY team, slot
