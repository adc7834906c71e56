WITH chosen AS MATERIALIZED (
    SELECT game_id, played_at, map, frames, ending, command_count
    -- include listed
    ORDER BY -- include game_order
    LIMIT $limit OFFSET $offset
), teams AS (
    SELECT
        game_id,
        team,
        string_agg(name, ', ' ORDER BY slot) AS names,
        string_agg(coalesce(race[1], '?'), '' ORDER BY slot) AS races,
        string_agg(coalesce(opening, '?'), ', ' ORDER BY slot) AS openings,
        min(result) AS result,
        coalesce(bool_or(name = $player), false) AS ours
    FROM players SEMI JOIN chosen USING (game_id)
    GROUP BY game_id, team
), told AS (
    SELECT
        g.game_id,
        g.played_at,
        g.map,
        g.frames,
        -- In the order of the players' names.
        nullif(string_agg(t.races, 'v' ORDER BY t.ours DESC, t.team), '?v?') AS matchup,
        string_agg(t.names, ' vs ' ORDER BY t.ours DESC, t.team) AS players,
        nullif(string_agg(t.openings, ' vs ' ORDER BY t.ours DESC, t.team), '? vs ?') AS openings,
        min(t.names) FILTER (t.result = 'win') AS winner,
        min(t.result) FILTER (t.ours) AS result,
        g.ending,
        g.command_count IS NOT NULL AS has_replay
    FROM chosen g
    LEFT JOIN teams t USING (game_id)
    GROUP BY ALL
)
FROM told
ORDER BY -- include game_order
