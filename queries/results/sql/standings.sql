WITH sides AS (
    SELECT player AS name, race, result, fault, count(*) AS games
    FROM meeting_rows
    WHERE duel AND -- include filters
    GROUP BY ALL
    UNION ALL
    -- Team-mates can have one name.
    SELECT name, min(race), min(result), min(fault), 1
    FROM players
    WHERE ($race IS NULL OR race[1] = $race) AND game_id IN (
        SELECT game_id FROM game_rows
        WHERE NOT duel AND ending NOT IN ('never started', 'no report') AND -- include filters
    )
    GROUP BY game_id, team, name
), counted AS (
    SELECT * REPLACE (race[1] AS race) FROM sides WHERE $race IS NULL OR race[1] = $race
    UNION ALL BY NAME
    SELECT player AS name, result, games FROM tallied_games WHERE $unfiltered
)
SELECT
    name AS player,
    string_agg(DISTINCT race, '' ORDER BY race) AS races,
    sum(counted.games)::BIGINT AS games,
    sum(if(result = 'win', counted.games, 0))::BIGINT AS wins,
    sum(if(result = 'loss', counted.games, 0))::BIGINT AS losses,
    sum(if(result = 'draw', counted.games, 0))::BIGINT AS draws,
    sum(if(result = 'unknown', counted.games, 0))::BIGINT AS unknown,
    sum(if(contains(fault, 'crash'), counted.games, 0))::BIGINT AS crashes,
    sum(if(contains(fault, 'time-out'), counted.games, 0))::BIGINT AS timeouts
FROM counted
GROUP BY name
ORDER BY name
