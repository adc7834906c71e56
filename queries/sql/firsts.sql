-- The first few of each thing in the opponent's builds. A depot at home is no expansion for Zerg.
WITH steps AS NOT MATERIALIZED (
    FROM report_steps WHERE report_id IN (SELECT steps_id FROM met)
)
SELECT
    met.turn, s.name, s.level,
    -- if starts
    min(s.frame, $starts) AS start_frames,
    -- end
    min(s.complete_frame) AS ready_frame,
    min(s.complete_frame) FILTER (
        s.name IN ('Terran_Command_Center', 'Protoss_Nexus')
        OR (s.name = 'Zerg_Hatchery' AND coalesce(s.place, 'natural') IN ('natural', 'expansion'))
    ) AS expansion_frame
FROM steps s
JOIN met ON met.steps_id = s.report_id AND met.steps_slot = s.slot
WHERE s.cancel_frame IS NULL
GROUP BY ALL
