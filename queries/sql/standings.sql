WITH chosen AS (
    -- include chosen
), seats AS (
    -- Team-mates can have one name.
    SELECT p.name, min(p.race[1]) AS race, min(p.result) AS result, min(p.fault) AS fault
    FROM players p
    JOIN chosen g USING (game_id)
    WHERE g.counts
        AND ($race IS NULL OR p.race[1] = $race)
    GROUP BY game_id, p.team, p.name
), counted AS (
    SELECT name, race, result, fault, 1 AS games FROM seats
    UNION ALL BY NAME
    SELECT player AS name, result, games FROM tallied_games WHERE $unfiltered
)
SELECT
    name AS player,
    string_agg(DISTINCT race, '' ORDER BY race) AS races,
    sum(counted.games)::BIGINT AS games,
    sum(if(result = 'win', counted.games, 0))::BIGINT AS wins,
    sum(if(result = 'loss', counted.games, 0))::BIGINT AS losses,
    count(*) FILTER (result = 'draw') AS draws,
    count(*) FILTER (result = 'unknown') AS unknown,
    count(*) FILTER (contains(fault, 'crash')) AS crashes,
    count(*) FILTER (contains(fault, 'time-out')) AS timeouts
FROM counted
GROUP BY name
ORDER BY name
