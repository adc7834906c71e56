-- The opponent's attacks on a base, and their rushes.
SELECT met.meeting, e.kind, e.frame, coalesce(e.detail, '') AS detail
FROM report_events e
JOIN met ON met.game_id = e.report_id AND met.slot = e.slot
WHERE e.frame <= $last_frame
    AND (e.kind = 'rush' OR (e.kind IN ('attack', 'harass', 'drop') AND e.place_owner IS NOT NULL))
ORDER BY met.meeting, e.frame, e.event
