-- The pairs that met once or twice, with the game if it is one replay. No player stands for everyone.
SELECT player, opponent, if(min(game_id) = max(game_id), min(game_id), NULL) AS game_id
FROM meeting_rows
WHERE -- include filters
GROUP BY GROUPING SETS ((player, opponent), (opponent))
HAVING count(DISTINCT game_id) < 3 AND bool_and(has_replay)
