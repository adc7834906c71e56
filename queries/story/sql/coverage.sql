SELECT
    g.game_id AS of_game,
    g.command_count IS NOT NULL AS has_replay,
    t.is_known AS knows_terrain,
    g.frames
FROM games g
LEFT JOIN report_stories s ON s.report_id = g.game_id
LEFT JOIN terrains t USING (terrain_id)
WHERE g.game_id -- include these_games
