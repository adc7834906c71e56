WITH chosen AS NOT MATERIALIZED (
    -- include chosen
), sides AS (
    SELECT one_name AS name, one_race AS race, one_result AS result, one_fault AS fault, count(*) AS games
    FROM chosen WHERE counts AND duel GROUP BY ALL
    UNION ALL
    SELECT other_name, other_race, other_result, other_fault, count(*)
    FROM chosen WHERE counts AND duel GROUP BY ALL
    UNION ALL
    -- Team-mates can have one name.
    SELECT p.name, min(p.race), min(p.result), min(p.fault), 1
    FROM players p
    JOIN chosen g USING (game_id)
    WHERE g.counts AND NOT g.duel AND ($race IS NULL OR p.race[1] = $race)
    GROUP BY game_id, p.team, p.name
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
