WITH meetings AS (
    -- DISTINCT: team-mates can have one name.
    SELECT DISTINCT ON (me.game_id, me.team, them.name)
        them.name AS opponent,
        them.race,
        -- Two losers of a free-for-all have no result between them.
        if(me.result = 'loss' AND them.result = 'loss', 'unknown', me.result) AS result
    FROM players me
    JOIN players them ON them.game_id = me.game_id AND them.team <> me.team
    JOIN games g ON g.game_id = me.game_id
    WHERE me.name = $player
        AND (g.duel OR NOT $duels)
        AND ($matchup IS NULL OR g.matchup = $matchup)
        AND ($race IS NULL OR me.race[1] = $race)
    ORDER BY me.game_id, me.team, them.name, them.slot
)
SELECT
    opponent,
    string_agg(DISTINCT race[1], '' ORDER BY race[1]) AS races,
    count(*) AS games,
    count(*) FILTER (result = 'win') AS wins,
    count(*) FILTER (result = 'loss') AS losses,
    count(*) FILTER (result = 'unknown') AS unknown
FROM meetings
GROUP BY opponent
ORDER BY games DESC, wins, opponent
