SELECT game_id AS of_game, * FROM states
WHERE game_id -- include these_games
ORDER BY slot, frame
