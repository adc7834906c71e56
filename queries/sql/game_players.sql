SELECT * EXCLUDE (game_id) FROM players WHERE game_id = $game_id ORDER BY team, slot
