SELECT game_id AS of_game, frame, player, text FROM chat
WHERE game_id -- include these_games
ORDER BY frame, player, text
