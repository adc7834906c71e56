SELECT g.game_id, t.* EXCLUDE (entries, decisions), s.path, s.message, r.frames AS game_frames
FROM game_traces g
JOIN source_traces t USING (source_id)
JOIN sources s USING (source_id)
JOIN game_rows r ON r.game_id = g.game_id
