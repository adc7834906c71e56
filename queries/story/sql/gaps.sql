WITH chosen AS (
    SELECT game_id, command_count IS NOT NULL AS has_replay
    -- include catalogue/filtered_games
)
SELECT
    count(*) FILTER (NOT has_replay) AS without_replay,
    count(*) FILTER (has_replay AND s.report_id IS NULL) AS not_renewed,
    count(*) FILTER (NOT t.is_known) AS without_terrain,
    count(s.report_id) FILTER (game_id IN (SELECT game_id FROM players WHERE computer)) AS with_computer
FROM chosen
LEFT JOIN report_stories s ON s.report_id = game_id
LEFT JOIN terrains t USING (terrain_id)
