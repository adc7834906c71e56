FROM report_tactics WHERE report_id IN $report_ids
