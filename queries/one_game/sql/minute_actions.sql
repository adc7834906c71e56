SELECT * EXCLUDE (game_id) FROM minute_actions WHERE game_id = $game_id ORDER BY slot, minute
