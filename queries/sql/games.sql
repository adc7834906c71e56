WITH filtered AS (
    -- include chosen
), chosen AS (
    SELECT g.*
    FROM filtered g
    WHERE (NOT duel OR $player IS NULL OR $player IN (one_name, other_name))
        AND (NOT duel OR $opponent IS NULL OR $opponent IN (one_name, other_name))
        AND (coalesce($player, $opponent, $race) IS NULL OR EXISTS (
            FROM players me
            LEFT JOIN players them ON them.game_id = me.game_id AND them.team <> me.team
            WHERE me.game_id = g.game_id
                AND ($player IS NULL OR me.name = $player)
                AND ($opponent IS NULL OR them.name = $opponent)
                AND ($race IS NULL OR me.race[1] = $race)
        ))
    ORDER BY g.played_at DESC NULLS LAST, g.game_id
    LIMIT $limit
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
)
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
ORDER BY g.played_at DESC NULLS LAST, g.game_id
