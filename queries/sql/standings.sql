SELECT
    p.name AS player,
    string_agg(DISTINCT p.race[1], '' ORDER BY p.race[1]) AS races,
    count(*) AS games,
    count(*) FILTER (p.result = 'win') AS wins,
    count(*) FILTER (p.result = 'loss') AS losses,
    count(*) FILTER (p.result = 'unknown') AS unknown,
    count(*) FILTER (p.fault = 'crash') AS crashes,
    count(*) FILTER (p.fault = 'time-out') AS timeouts
FROM players p
JOIN games g USING (game_id)
WHERE (g.duel OR NOT $duels)
    AND ($matchup IS NULL OR g.matchup = $matchup)
    AND ($race IS NULL OR p.race[1] = $race)
GROUP BY p.name
ORDER BY p.name
