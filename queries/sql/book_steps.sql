WITH builders AS (
    SELECT players.game_id, slot, steps_id, steps_slot, path
    FROM players
    JOIN reports ON reports.report_id = players.game_id
    JOIN sources USING (source_id)
    WHERE players.game_id IN (SELECT unnest($game_ids))
)
SELECT b.game_id, b.slot, s.* EXCLUDE (report_id, slot), b.path
FROM report_steps s
JOIN builders b ON b.steps_id = s.report_id AND b.steps_slot = s.slot
WHERE s.frame <= $until_frame
ORDER BY b.game_id, b.slot, s.step
