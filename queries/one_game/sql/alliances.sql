SELECT game_id AS of_game, * EXCLUDE (game_id) FROM alliances
WHERE game_id -- include these_games
ORDER BY frame, slot, ally_slot
