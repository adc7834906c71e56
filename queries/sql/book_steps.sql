SELECT s.*, sources.path
FROM build_steps s
JOIN reports ON reports.report_id = s.game_id
JOIN sources USING (source_id)
WHERE s.game_id IN (SELECT unnest($game_ids)) AND s.frame <= $until_frame
ORDER BY s.game_id, s.slot, s.step
