WITH kinds AS (
    SELECT
        matchup, duel, count(*) AS games, count(command_count) AS replays,
        min(played_at) AS first_played_at, max(played_at) AS last_played_at
    FROM game_rows
    GROUP BY ALL
), duels AS (
    FROM kinds WHERE duel AND matchup SIMILAR TO '[PTZ]v[PTZ]'
)
SELECT
    (coalesce(sum(games), 0) + (SELECT coalesce(sum(games), 0) // 2 FROM tallied_games))::BIGINT AS games,
    coalesce(sum(replays), 0)::BIGINT AS replays,
    min(first_played_at) AS first_played_at,
    max(last_played_at) AS last_played_at,
    (SELECT coalesce(list(matchup ORDER BY matchup), []) FROM duels) AS matchups,
    (SELECT coalesce(first(matchup ORDER BY replays DESC, matchup), 'PvT') FROM duels WHERE replays > 0) AS usual_matchup,
    (SELECT coalesce(list(name ORDER BY lower(name)), []) FROM (SELECT DISTINCT name FROM map_names)) AS maps,
    (SELECT coalesce(list(format ORDER BY format), []) FROM (SELECT DISTINCT format FROM sources WHERE game = $game AND format NOT LIKE 'CherryVis %')) AS formats,
    (SELECT coalesce(list(DISTINCT name ORDER BY name), []) FROM names) AS players
FROM kinds
