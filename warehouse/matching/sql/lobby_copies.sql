-- What decides whether the replays in the lobbies of `touched` are copies of one game.
SELECT
    r.lobby_key,
    r.report_id,
    r.checkpoints,
    r.frames,
    r.played_at IS NOT NULL AS dated,
    s.status = 'damaged' AS damaged,
    if(r.ending = 'disconnect', [], list(p.left_frame ORDER BY p.slot)) AS left_frames
FROM reports r
SEMI JOIN (FROM reports SEMI JOIN touched USING (report_id)) USING (lobby_key)
JOIN sources s USING (source_id)
LEFT JOIN report_players p USING (report_id)
GROUP BY r.lobby_key, r.report_id, r.checkpoints, r.frames, r.played_at, s.status, r.ending
