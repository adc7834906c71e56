FROM states WHERE game_id = $game_id ORDER BY slot, frame
