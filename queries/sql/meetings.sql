-- In no order.
WITH met AS NOT MATERIALIZED (
    SELECT
        game_id, played_at, map, frames, ending, duel, matchup AS lineup,
        player, race, opening, own_opening, follow_up, result, fault, own_result, own_slot,
        opponent, slot, opponent_race, opponent_opening, plan, plan_why, recognised_plan, predicted_plan,
        has_build, steps_id, steps_slot, end_frame
    FROM (
        -- include chosen
    )
    WHERE ($opponent IS NULL OR opponent = $opponent)
        AND ($player IS NULL OR player = $player)
        AND (scouted OR $showing IS NULL)
        AND ($showing IS DISTINCT FROM 'plan' OR planned)
        AND ($showing IS DISTINCT FROM 'gas' OR has_build OR has_replay OR game_id IN (
            SELECT game_id FROM reports WHERE format = 'Steamhammer'
        ))
        AND ($their_race IS NULL OR opponent_race = $their_race)
)
FROM met WHERE $latest IS NULL
UNION ALL (
    FROM met
    WHERE $latest IS NOT NULL
    ORDER BY played_at DESC NULLS LAST, game_id, slot, own_slot
    LIMIT coalesce($latest, 0)
)
