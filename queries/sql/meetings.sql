-- Each game of an opponent once, from the side that faced them, oldest first.
WITH chosen AS (
    -- include chosen
), met AS MATERIALIZED (
    SELECT
        g.game_id, g.played_at, g.map, g.frames, g.ending, g.duel, g.matchup AS lineup,
        me.name AS player, me.race, me.opening, me.own_opening, me.follow_up,
        if(me.result = 'loss' AND them.result = 'loss', 'unknown', me.result) AS result,
        them.name AS opponent, them.slot, them.race AS opponent_race,
        them.opening AS opponent_opening,
        them.plan, them.plan_why, them.recognised_plan, them.predicted_plan,
        them.has_build, them.steps_id, them.steps_slot,
        least(g.frames, them.left_frame) AS end_frame,
        me.fault, me.result AS own_result, me.slot AS own_slot
    FROM players them
    JOIN players me ON me.game_id = them.game_id AND me.team <> them.team
    JOIN chosen g ON g.game_id = them.game_id
    WHERE g.counts
        AND ($opponent IS NULL OR them.name = $opponent)
        AND ($player IS NULL OR me.name = $player)
        AND ($race IS NULL OR me.race[1] = $race)
        AND ($their_race IS NULL OR them.race = $their_race)
        AND (NOT $scouted OR them.has_build OR coalesce(them.plan, them.own_opening) IS NOT NULL)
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
QUALIFY duel OR own_slot = min(own_slot) OVER (PARTITION BY game_id, slot)
ORDER BY played_at NULLS FIRST, turn, game_id, slot
