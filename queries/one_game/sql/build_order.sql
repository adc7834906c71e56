SELECT * EXCLUDE (game_id) FROM build_steps WHERE game_id = $game_id ORDER BY slot, step
