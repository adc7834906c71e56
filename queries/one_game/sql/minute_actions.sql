SELECT game_id AS of_game, * EXCLUDE (game_id) FROM minute_actions
WHERE game_id -- include these_games
ORDER BY slot, minute
