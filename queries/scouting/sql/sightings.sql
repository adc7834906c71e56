-- What the records of the other side saw of the opponent. A record that saw nothing has one row.
SELECT met.meeting, r.format, t.event, t.name, t.frame
FROM met
JOIN reports r ON r.game_id = met.game_id AND r.leads AND r.has_writer
JOIN report_players p ON p.report_id = r.report_id AND p.slot = 1
JOIN names n ON n.spelling = p.name AND n.loose = p.loose AND n.name = met.opponent
LEFT JOIN report_timings t ON t.report_id = r.report_id AND t.slot = 1 AND t.seen
WHERE met.end_frame IS NOT NULL
