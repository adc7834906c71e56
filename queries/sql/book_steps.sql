SELECT s.*, sources.path
FROM report_steps s
JOIN sources ON sources.source_id = s.report_id
WHERE s.report_id IN (SELECT unnest($game_ids)) AND s.frame <= $until_frame
ORDER BY s.report_id, s.slot, s.step
