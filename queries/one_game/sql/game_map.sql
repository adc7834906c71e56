SELECT maps.* FROM maps JOIN games USING (map_id) WHERE game_id = $game_id
