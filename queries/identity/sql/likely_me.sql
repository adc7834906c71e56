-- Whoever saves replays is in them. Without chat, a replay does not tell who did.
WITH played AS (
    SELECT name, count(DISTINCT game_id) AS games
    FROM players ANTI JOIN (FROM replays WHERE starts_with(path, $samples)) USING (game_id)
    WHERE NOT computer
    GROUP BY name
), saved AS (
    SELECT saver AS name, count(DISTINCT game_id) AS saved FROM replays GROUP BY saver
)
SELECT name, games, coalesce(saved, 0) AS saved
FROM played LEFT JOIN saved USING (name)
ORDER BY games + 2 * coalesce(saved, 0) DESC, name
LIMIT 8
