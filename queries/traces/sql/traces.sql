SELECT g.game_id, t.* EXCLUDE (entries, decisions), s.path, s.message
FROM game_traces g JOIN source_traces t USING (source_id) JOIN sources s USING (source_id)
