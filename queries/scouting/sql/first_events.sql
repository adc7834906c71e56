-- The opponent's first event of each kind. A story in which they did nothing has one row.
SELECT met.meeting, e.kind, min(e.frame) AS frame
FROM met
JOIN report_stories s ON s.report_id = met.game_id
LEFT JOIN report_events e ON e.report_id = met.game_id AND e.slot = met.slot
GROUP BY ALL
