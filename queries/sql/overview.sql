SELECT
    count(*) + (SELECT coalesce(sum(games), 0) // 2 FROM tallied_games)::BIGINT AS games,
    count(command_count) AS replays,
    min(played_at) AS first_played_at,
    max(played_at) AS last_played_at,
    coalesce(list(DISTINCT matchup ORDER BY matchup) FILTER (duel AND matchup SIMILAR TO '[PTZ]v[PTZ]'), []) AS matchups,
    coalesce(mode(matchup) FILTER (duel AND command_count IS NOT NULL AND matchup SIMILAR TO '[PTZ]v[PTZ]'), 'PvT') AS usual_matchup,
    (SELECT coalesce(list(DISTINCT name ORDER BY name), []) FROM map_names) AS maps,
    (SELECT coalesce(list(DISTINCT format ORDER BY format) FILTER (format IS NOT NULL), []) FROM sources) AS formats,
    (SELECT coalesce(list(DISTINCT name ORDER BY name), []) FROM names) AS players
FROM games
