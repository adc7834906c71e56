-- When these builds started the first four of each thing, and if asked, every worker.
WITH firsts AS (
    SELECT report_id, slot, name, level, start_frames
    FROM report_firsts
    WHERE report_id IN (SELECT steps_id FROM met) AND NOT list_contains($worker_names, name)
    -- if workers
    UNION ALL
    SELECT report_id, slot, name, level, list_sort(list(frame))
    FROM report_steps
    WHERE report_id IN (SELECT steps_id FROM met) AND list_contains($worker_names, name)
        AND cancel_frame IS NULL
    GROUP BY ALL
    -- end
)
SELECT met.game_id, met.slot, f.name, f.level, f.start_frames
FROM firsts f
JOIN met ON met.steps_id = f.report_id AND met.steps_slot = f.slot
