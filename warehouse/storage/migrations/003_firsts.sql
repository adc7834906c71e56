-- Timings go by the first of each thing in a build, and predictions by the starts of the first
-- four. That takes a tenth as many rows as the steps.

CREATE MACRO firsts_in(steps) AS TABLE
SELECT
    report_id, slot, name, level,
    min(frame, 4) AS start_frames,
    min(complete_frame) AS ready_frame,
    -- A depot at home is no expansion for Zerg.
    min(complete_frame) FILTER (
        name IN ('Terran_Command_Center', 'Protoss_Nexus')
        OR (name = 'Zerg_Hatchery' AND coalesce(place, 'natural') IN ('natural', 'expansion'))
    ) AS expansion_frame
FROM query_table(steps)
WHERE cancel_frame IS NULL
GROUP BY report_id, slot, name, level
ORDER BY report_id, slot, name, level;

CREATE TABLE report_firsts AS FROM firsts_in('report_steps');
COMMENT ON TABLE report_firsts IS 'Internal. A copy of firsts_in(''report_steps''), kept up with it.';
