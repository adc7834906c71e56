-- The first few of each thing in the opponent's builds, and of the Overlords that faced them.
-- A cancelled proxy counts, since it is cancelled because it was found.
WITH steps AS (
    FROM report_steps
    WHERE frame <= $last_frame AND name NOT IN ('Terran_SCV', 'Protoss_Probe', 'Zerg_Drone')
        AND (cancel_frame IS NULL OR place = 'proxy') AND report_id IN (SELECT steps_id FROM met)
)
SELECT
    met.meeting, s.slot = met.steps_slot AS is_theirs,
    s.name, s.level, s.frame, s.complete_frame, s.place, s.tile_x, s.tile_y
FROM steps s
JOIN met ON met.steps_id = s.report_id
WHERE is_theirs != (s.name = 'Zerg_Overlord')
QUALIFY row_number() OVER (PARTITION BY met.meeting, s.slot, s.name ORDER BY s.step) <= 4
ORDER BY met.meeting, s.step, s.slot
