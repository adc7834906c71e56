WITH chosen AS (
    -- include chosen
)
SELECT
    g.matchup,
    count(*) AS games,
    count(*) FILTER (p.result = 'win') AS wins,
    count(*) FILTER (p.result = 'loss') AS losses,
    count(*) FILTER (p.result = 'unknown') AS unknown
FROM chosen g
JOIN players p ON p.game_id = g.game_id AND p.race[1] = g.matchup[1]
WHERE g.counts AND g.duel AND g.matchup IN ('PvT', 'PvZ', 'TvZ')
    AND ($race IS NULL OR contains(g.matchup, $race))
GROUP BY g.matchup
ORDER BY g.matchup
