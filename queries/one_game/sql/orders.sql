SELECT game_id AS of_game, * EXCLUDE (game_id) FROM orders
WHERE game_id -- include these_games
ORDER BY slot, sequence
