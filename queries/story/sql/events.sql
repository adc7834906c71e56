SELECT * EXCLUDE (game_id) FROM events WHERE game_id = $game_id ORDER BY event
