-- A row for each game that fits, and one for each reason why some could not be tested.
-- It reads `players`, since a game with no opponent is not in `meeting_rows`.
WITH sides AS (
    SELECT
        game_id, g.frames, g.command_count IS NOT NULL AS has_replay,
        me.slot AS own_slot, me.result AS own_result, me.opening, me.strategy, me.has_build AS built,
        -- if opponent their_opening their_strategy their_made their_event
        them.slot, them.opening AS opponent_opening, them.strategy AS opponent_strategy,
        them.has_build AS they_built,
        -- end
        -- if opponent
        -- Two losers of a free-for-all have no result between them.
        me.result = 'loss' AND them.result = 'loss' OR
        -- end
        false AS both_lost,
        if(both_lost, 'unknown', me.result) AS result,
        -- if events
        game_id IN (SELECT report_id FROM report_stories) AND
        -- end
        true AS has_story
    FROM (
        FROM game_rows WHERE -- include filters
    ) g
    JOIN players me USING (game_id)
    -- if opponent their_opening their_strategy their_made their_event
    JOIN players them USING (game_id)
    -- end
    WHERE ($player IS NULL OR me.name = $player) AND ($race IS NULL OR me.race[1] = $race)
    -- if opponent their_opening their_strategy their_made their_event
        AND them.team <> me.team AND ($opponent IS NULL OR them.name = $opponent)
    -- end
), tested AS (
    SELECT
        game_id, own_slot,
        CASE
            WHEN frames IS NULL AND coalesce($longer_than, $shorter_than) IS NOT NULL
                THEN 'without_length'
            WHEN NOT has_replay THEN 'without_replay'
            WHEN NOT has_story THEN 'without_story'
            ELSE 'without_build'
        END AS why,
        (
            -- include catalogue/conditions
        ) AS fits
    FROM sides
), each_game AS MATERIALIZED (
    SELECT game_id, why, min(if(fits, own_slot, NULL)) AS own_slot
    FROM tested
    WHERE fits IS NOT false
    GROUP BY game_id, why
)
SELECT game_id, own_slot, NULL AS untested, 1 AS games FROM each_game WHERE own_slot IS NOT NULL
UNION ALL
SELECT NULL, NULL, why, count(*) FROM each_game WHERE own_slot IS NULL GROUP BY why
