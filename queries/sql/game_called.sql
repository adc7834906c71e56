SELECT DISTINCT game_id FROM reports WHERE starts_with(report_id, $typed) LIMIT 2
