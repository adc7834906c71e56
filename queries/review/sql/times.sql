-- When each side of these meetings first started each thing, and first did each deed.
WITH sides AS (
    SELECT met.meeting, p.slot = met.own_slot AS is_own, p.game_id, p.slot, p.steps_id, p.steps_slot
    FROM met JOIN players p USING (game_id)
)
SELECT meeting, is_own, f.name, f.start_frames[1] AS frame
FROM (FROM report_firsts WHERE report_id IN (SELECT steps_id FROM sides) AND level = 1) f
JOIN sides ON (sides.steps_id, sides.steps_slot) = (f.report_id, f.slot)
UNION ALL
SELECT meeting, is_own, e.kind, min(e.frame)
FROM report_events e JOIN sides ON (sides.game_id, sides.slot) = (e.report_id, e.slot)
WHERE e.kind IN ('scout', 'expand', 'attack', 'drop')
GROUP BY ALL
