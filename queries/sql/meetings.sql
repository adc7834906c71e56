-- In no order.
WITH fitting AS NOT MATERIALIZED (
    SELECT
        rowid, *, matchup AS lineup,
        true AS built, true AS they_built, true AS has_story  -- untested and unfit are the same here
    -- include filtered_meetings
        AND ($opponent IS NULL OR opponent = $opponent)
        AND ($player IS NULL OR player = $player)
        AND (scouted OR $showing IS NULL)
        AND (planned OR $showing IS DISTINCT FROM 'plan')
        AND ($their_race IS NULL OR opponent_race = $their_race)
)
SELECT COLUMNS($columns)
FROM fitting
WHERE (
    -- include catalogue/conditions
)
-- if gas
AND (has_build OR has_replay OR game_id IN (SELECT game_id FROM reports WHERE format = 'Steamhammer'))
-- end
-- if latest
-- Sorting whole rows takes twice as long.
AND rowid IN (
    SELECT rowid FROM fitting ORDER BY played_at DESC NULLS LAST, game_id, slot, own_slot LIMIT $latest
)
-- end
