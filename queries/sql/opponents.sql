WITH chosen AS NOT MATERIALIZED (
    -- include chosen
), duels AS (
    SELECT other_name AS opponent, other_race AS race, one_result AS result, one_race AS own_race
    FROM chosen WHERE counts AND one_name = $player
    UNION ALL
    SELECT one_name, one_race, other_result, other_race
    FROM chosen WHERE counts AND other_name = $player
), meetings AS (
    -- DISTINCT: team-mates can have one name.
    SELECT DISTINCT ON (me.game_id, me.team, them.name)
        them.name AS opponent,
        them.race,
        -- Two losers of a free-for-all have no result between them.
        if(me.result = 'loss' AND them.result = 'loss', 'unknown', me.result) AS result
    FROM players me
    JOIN players them ON them.game_id = me.game_id AND them.team <> me.team
    JOIN chosen g ON g.game_id = me.game_id
    WHERE me.name = $player
        AND g.counts AND NOT g.duel
        AND ($race IS NULL OR me.race[1] = $race)
    ORDER BY me.game_id, me.team, them.name, them.slot
), counted AS (
    SELECT *, 1 AS games FROM meetings
    UNION ALL BY NAME
    SELECT opponent, race, result, 1 AS games FROM duels WHERE $race IS NULL OR own_race[1] = $race
    UNION ALL BY NAME
    SELECT opponent, result, games, true AS tallied FROM tallied_games
    WHERE player = $player AND $unfiltered
)
SELECT
    opponent,
    string_agg(DISTINCT race[1], '' ORDER BY race[1]) AS races,
    sum(counted.games)::BIGINT AS games,
    sum(if(result = 'win', counted.games, 0))::BIGINT AS wins,
    sum(if(result = 'loss', counted.games, 0))::BIGINT AS losses,
    count(*) FILTER (result = 'draw') AS draws,
    count(*) FILTER (result = 'unknown') AS unknown,
    count(tallied) > 0 AS only_totals
FROM counted
GROUP BY opponent
ORDER BY 3 DESC, wins, opponent
