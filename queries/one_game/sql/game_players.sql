SELECT game_id AS of_game, * EXCLUDE (game_id, steps_id, steps_slot) FROM players
WHERE game_id -- include these_games
ORDER BY team, slot
