-- The pairs that met in one game only, of which there is a replay. No player stands for everyone.
SELECT player, opponent, min(game_id) AS game_id
FROM meeting_rows
WHERE -- include filters
GROUP BY GROUPING SETS ((player, opponent), (opponent))
HAVING min(game_id) = max(game_id) AND bool_and(has_replay)
