-- The record of each player against each other, in decided one-on-one games. A draw is half a win.
WITH counted AS (
    SELECT player, opponent, result, count(*) AS games
    FROM meeting_rows
    WHERE -- include filters
        AND duel AND result <> 'unknown' AND ($race IS NULL OR contains(matchup, $race))
    GROUP BY ALL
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
