SELECT * EXCLUDE (game_id) FROM orders WHERE game_id = $game_id ORDER BY slot, sequence
