-- The record of each player against each other, in decided one-on-one games. A draw is half a win.
WITH chosen AS (
    -- include chosen
), duels AS (
    SELECT
        min(p.name) AS player,
        max(p.name) AS opponent,
        arg_min(p.result, p.name) AS result
    FROM players p
    JOIN chosen g USING (game_id)
    WHERE g.counts AND g.duel AND p.result <> 'unknown'
        AND ($race IS NULL OR contains(g.matchup, $race))
    GROUP BY game_id
), counted AS (
    SELECT *, 1 AS games FROM duels
    UNION ALL
    FROM tallied_games WHERE $unfiltered
)
SELECT
    player,
    opponent,
    sum(counted.games * CASE result WHEN 'win' THEN 1 WHEN 'draw' THEN 0.5 ELSE 0 END)::DOUBLE AS wins,
    sum(counted.games)::DOUBLE AS games
FROM counted
WHERE player < opponent
GROUP BY player, opponent
ORDER BY player, opponent
