WITH chosen AS (
    -- include chosen
), duels AS (
    SELECT matchup, if(one_race[1] = matchup[1], one_result, other_result) AS result
    FROM chosen
    WHERE counts AND duel AND matchup IN ('PvT', 'PvZ', 'TvZ')
        AND ($race IS NULL OR contains(matchup, $race))
)
SELECT
    matchup,
    count(*) AS games,
    count(*) FILTER (result = 'win') AS wins,
    count(*) FILTER (result = 'loss') AS losses,
    count(*) FILTER (result = 'unknown') AS unknown
FROM duels
GROUP BY matchup
ORDER BY matchup
