SELECT * EXCLUDE (game_id) FROM planetwars_players WHERE game_id = $game_id ORDER BY slot
