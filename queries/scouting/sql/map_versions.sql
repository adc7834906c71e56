-- Each version of each map that has a terrain, the most played first.
SELECT g.map, g.map_title, g.map_key, min(g.map_id) AS map_id, s.terrain_id, count(*) AS games
FROM game_rows g
JOIN report_stories s ON s.report_id = g.game_id
WHERE g.map_id IS NOT NULL AND g.map IS NOT NULL
GROUP BY g.map, g.map_title, g.map_key, s.terrain_id
ORDER BY sum(count(*)) OVER (PARTITION BY g.map, s.terrain_id) DESC, games DESC, g.map_title, s.terrain_id
