-- What the opponent made in these games, but for workers.
SELECT met.meeting, s.name, s.level, s.frame, s.complete_frame
FROM report_steps s
JOIN met ON met.steps_id = s.report_id AND met.steps_slot = s.slot
WHERE s.frame <= $last_frame AND s.cancel_frame IS NULL
    AND s.name NOT IN ('Terran_SCV', 'Protoss_Probe', 'Zerg_Drone')
ORDER BY met.meeting, s.step
