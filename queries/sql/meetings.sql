-- In no order.
WITH fitting AS NOT MATERIALIZED (
    SELECT rowid, *
    -- include chosen
        AND ($opponent IS NULL OR opponent = $opponent)
        AND ($player IS NULL OR player = $player)
        AND (scouted OR $showing IS NULL)
        AND (planned OR $showing IS DISTINCT FROM 'plan')
        AND ($their_race IS NULL OR opponent_race = $their_race)
)
SELECT
    game_id, played_at, map, frames, ending, duel, matchup AS lineup,
    player, race, opening, own_opening, follow_up, result, fault, own_result, own_slot,
    opponent, slot, opponent_race, opponent_opening, plan, plan_why, recognised_plan, predicted_plan,
    scouted, planned, has_build, steps_id, steps_slot, end_frame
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
