SELECT game_id AS of_game, * EXCLUDE (game_id) FROM army_mix
WHERE game_id -- include these_games
ORDER BY slot, name, frame
