SELECT * EXCLUDE (game_id) FROM fights WHERE game_id = $game_id ORDER BY fight, slot
