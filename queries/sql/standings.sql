SELECT
    p.name AS player,
    string_agg(DISTINCT p.race[1], '' ORDER BY p.race[1]) AS races,
    -- DISTINCT: team-mates can have one name.
    count(DISTINCT (game_id, p.team)) AS games,
    count(DISTINCT (game_id, p.team)) FILTER (p.result = 'win') AS wins,
    count(DISTINCT (game_id, p.team)) FILTER (p.result = 'loss') AS losses,
    count(DISTINCT (game_id, p.team)) FILTER (p.result = 'unknown') AS unknown,
    count(DISTINCT (game_id, p.team)) FILTER (p.fault = 'crash') AS crashes,
    count(DISTINCT (game_id, p.team)) FILTER (p.fault = 'time-out') AS timeouts
FROM players p
JOIN games g USING (game_id)
WHERE (g.duel OR NOT $duels)
    AND ($matchup IS NULL OR g.matchup = $matchup)
    AND ($race IS NULL OR p.race[1] = $race)
GROUP BY p.name
ORDER BY p.name
