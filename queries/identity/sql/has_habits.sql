SELECT 1 FROM meeting_rows m
SEMI JOIN report_habits h ON h.report_id = m.game_id AND h.slot = m.slot
WHERE m.opponent = $name AND m.has_replay
LIMIT 1
