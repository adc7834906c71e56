-- In no order.
WITH fitting AS NOT MATERIALIZED (
    SELECT rowid, *, matchup AS lineup
    -- include filtered_meetings
        AND ($opponent IS NULL OR opponent = $opponent)
        AND ($player IS NULL OR player = $player)
        AND (scouted OR $showing IS NULL)
        AND (planned OR $showing IS DISTINCT FROM 'plan')
        AND ($their_race IS NULL OR opponent_race = $their_race)
)
SELECT COLUMNS($columns)
FROM (
    FROM fitting
    -- if gas
    WHERE has_build  -- with an OR, every row would be read whole
    UNION ALL
    FROM fitting WHERE has_replay AND NOT has_build
    UNION ALL
    FROM fitting SEMI JOIN (FROM reports WHERE format = 'Steamhammer') USING (game_id)
    WHERE NOT (has_build OR has_replay)
    -- end
)
-- if latest
-- Sorting whole rows takes twice as long.
WHERE rowid IN (
    SELECT rowid FROM fitting ORDER BY played_at DESC NULLS LAST, game_id, slot, own_slot LIMIT $latest
)
-- end
