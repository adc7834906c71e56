-- The first of each thing in the opponent's builds, and the starts of the first four.
WITH firsts AS NOT MATERIALIZED (
    FROM report_firsts WHERE report_id IN (SELECT steps_id FROM met)
)
SELECT
    met.meeting, f.name, f.level,
    -- if starts
    f.start_frames,
    -- end
    f.ready_frame, f.expansion_frame
FROM firsts f
JOIN met ON met.steps_id = f.report_id AND met.steps_slot = f.slot
