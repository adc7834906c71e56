SELECT game_id AS of_game, * EXCLUDE (game_id) FROM fights
WHERE game_id -- include these_games
ORDER BY fight, slot
