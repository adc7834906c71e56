-- Each game of an opponent once, from the side that faced them, oldest first.
WITH chosen AS (
    -- include chosen
), picked AS MATERIALIZED (
    SELECT game_id, played_at, map, frames, ending, duel, matchup
    FROM chosen
    WHERE counts AND (planned OR NOT $planned) AND (NOT duel OR (
        ($player IS NULL OR $player IN (one_name, other_name))
        AND ($opponent IS NULL OR $opponent IN (one_name, other_name))
        AND ($their_race IS NULL OR $their_race IN (one_race, other_race))
    ))
    ORDER BY played_at DESC NULLS LAST, game_id
    LIMIT $latest
), seats AS MATERIALIZED (
    FROM players SEMI JOIN picked USING (game_id)
), met AS MATERIALIZED (
    SELECT
        g.game_id, g.played_at, g.map, g.frames, g.ending, g.duel, g.matchup AS lineup,
        me.name AS player, me.race, me.opening, me.own_opening, me.follow_up,
        if(me.result = 'loss' AND them.result = 'loss', 'unknown', me.result) AS result,
        them.name AS opponent, them.slot, them.race AS opponent_race,
        them.opening AS opponent_opening,
        them.plan, them.plan_why, them.recognised_plan, them.predicted_plan,
        them.has_build OR coalesce(them.plan, them.own_opening) IS NOT NULL AS scouted,
        them.has_build, them.steps_id, them.steps_slot,
        least(g.frames, them.left_frame) AS end_frame,
        me.fault, me.result AS own_result, me.slot AS own_slot
    FROM seats them
    JOIN seats me ON me.game_id = them.game_id AND me.team <> them.team
    JOIN picked g ON g.game_id = them.game_id
    WHERE ($opponent IS NULL OR them.name = $opponent)
        AND ($player IS NULL OR me.name = $player)
        AND ($race IS NULL OR me.race[1] = $race)
        AND ($their_race IS NULL OR them.race = $their_race)
), turns AS (
    -- Records without dates are in order within a file, and a file's latest copy has the latest.
    SELECT r.game_id, max((coalesce(p.modified_ns, 0), r.source_id, r.position)) AS turn
    FROM reports r
    LEFT JOIN source_paths p USING (source_id)
    WHERE r.game_id IN (SELECT game_id FROM met WHERE played_at IS NULL OR played_at::TIME = '00:00')
    GROUP BY r.game_id
)
SELECT met.*
FROM met
LEFT JOIN turns USING (game_id)
WHERE duel OR (game_id, slot, own_slot) IN (
    SELECT (game_id, slot, min(own_slot)) FROM met WHERE NOT duel GROUP BY game_id, slot
)
ORDER BY played_at NULLS FIRST, turn, game_id, slot
