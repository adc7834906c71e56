SELECT game_id AS of_game, * EXCLUDE (game_id) FROM hotkeys
WHERE game_id -- include these_games
ORDER BY slot, (key + 9) % 10
