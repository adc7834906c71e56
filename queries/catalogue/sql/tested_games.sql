-- A row for each game that fits, and one for each reason why some could not be tested.
WITH alone AS (
    FROM game_rows WHERE NOT duel AND NOT contains(matchup, 'v') AND -- include filters
), seats AS (
    SELECT
        game_id, frames, has_replay, own_slot, own_result, result, opening, strategy,
        slot, opponent_opening, opponent_strategy, has_build AS they_built
    -- include filtered_meetings
        AND ($player IS NULL OR player = $player)
        AND ($opponent IS NULL OR opponent = $opponent)
    -- if anyone
    UNION ALL
    -- A build that was practised alone is no meeting.
    SELECT game_id, frames, true, slot, result, result, opening, strategy, -1, NULL, NULL, true
    FROM alone JOIN players USING (game_id)
    WHERE has_build AND ($player IS NULL OR name = $player) AND ($race IS NULL OR race[1] = $race)
    -- end
), sides AS (
    SELECT
        *,
        -- if opening strategy made event
        game_id || ' ' || own_slot IN (
            SELECT game_id || ' ' || slot FROM players
            WHERE has_build AND ($player IS NULL OR name = $player)
        ) AS built,
        -- end
        -- if events
        game_id IN (SELECT report_id FROM report_stories) AND
        -- end
        true AS has_story
    FROM seats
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
