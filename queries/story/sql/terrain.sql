SELECT report_id AS of_game, terrains.* FROM terrains JOIN report_stories USING (terrain_id)
WHERE report_id -- include these_games
