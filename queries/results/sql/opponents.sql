WITH met AS NOT MATERIALIZED (
    FROM (
        -- include filtered_meetings
    )
    WHERE player = $player
), counted AS (
    SELECT opponent, opponent_race AS race, result, count(*) AS games FROM met WHERE duel GROUP BY ALL
    UNION ALL (
        -- Team-mates can have one name.
        SELECT DISTINCT ON (game_id, team, opponent) opponent, opponent_race, result, 1
        FROM met
        WHERE NOT duel
        ORDER BY game_id, team, opponent, slot
    )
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
    sum(if(result = 'draw', counted.games, 0))::BIGINT AS draws,
    sum(if(result = 'unknown', counted.games, 0))::BIGINT AS unknown,
    count(tallied) > 0 AS only_totals
FROM counted
GROUP BY opponent
ORDER BY 3 DESC, wins, opponent
