SELECT game_id, path FROM reports JOIN sources USING (source_id) WHERE report_id IN $game_ids
