SELECT game_id AS of_game, maps.* FROM maps JOIN games USING (map_id)
WHERE game_id -- include these_games
