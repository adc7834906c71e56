SELECT terrains.* FROM terrains JOIN report_stories USING (terrain_id) WHERE report_id = $game_id
