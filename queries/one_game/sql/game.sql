SELECT game_id AS of_game, * FROM games
WHERE game_id -- include these_games
