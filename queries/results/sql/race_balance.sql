WITH counted AS (
    SELECT matchup, race, result, count(*) AS games
    FROM meeting_rows
    WHERE duel AND -- include filters
    GROUP BY ALL
)
SELECT
    matchup,
    sum(counted.games)::BIGINT AS games,
    sum(if(result = 'win', counted.games, 0))::BIGINT AS wins,
    sum(if(result = 'loss', counted.games, 0))::BIGINT AS losses,
    sum(if(result = 'unknown', counted.games, 0))::BIGINT AS unknown
FROM counted
WHERE matchup IN ('PvT', 'PvZ', 'TvZ') AND race[1] = matchup[1]
    AND ($race IS NULL OR contains(matchup, $race))
GROUP BY matchup
ORDER BY matchup
