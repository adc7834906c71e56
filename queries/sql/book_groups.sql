-- Each named opening of each one-on-one matchup, with its record and the games to pick from.
WITH chosen AS (
    -- include chosen
), builds AS (
    SELECT
        me.race[1] || 'v' || them.race[1] AS matchup,
        me.*,
        g.played_at,
        -- A game that is known only from a record counts in the rate, but has no build.
        if(
            g.command_count IS NULL AND me.follow_up IS NULL,
            0,
            least(coalesce(me.left_frame, g.frames), $until_frame)
        ) AS played_frames,
        EXISTS (FROM sources WHERE source_id = g.game_id AND status = 'ok') AS whole
    FROM players me
    JOIN players them ON them.game_id = me.game_id AND them.team <> me.team
    JOIN chosen g ON g.game_id = me.game_id
    WHERE g.duel AND g.counts
        AND me.race IS NOT NULL AND me.opening IS NOT NULL AND them.race IS NOT NULL
        AND ($own_race IS NULL OR me.race = $own_race)
        AND ($race IS NULL OR me.race[1] = $race)
        AND ($player IS NULL OR me.name = $player)
        AND ($opponent IS NULL OR them.name = $opponent)
        -- A money map's builds do not carry over to other maps.
        AND ($map IS NOT NULL OR g.map_id IS NULL OR g.map_id NOT IN (
            SELECT map_id FROM maps WHERE list_median([field.amount FOR field IN minerals]) > 10000
        ))
)
SELECT
    matchup,
    race,
    opening,
    follow_up,
    count(*) AS games,
    count(*) FILTER (result = 'win') AS wins,
    count(*) FILTER (result = 'loss') AS losses,
    count(*) FILTER (result = 'unknown') AS unknown,
    list(
        {game_id: game_id, slot: slot, player: name, won: result = 'win'}
        ORDER BY whole DESC, played_frames DESC, played_at DESC NULLS LAST, game_id, slot
    ) FILTER (
        (result = 'win' OR NOT $wins_only) AND played_frames >= least($until_frame, $fewest_frames)
    )[:$most_candidates] AS candidates
FROM builds
GROUP BY ALL
HAVING candidates IS NOT NULL
ORDER BY matchup, opening, follow_up
