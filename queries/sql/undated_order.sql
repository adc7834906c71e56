-- Records without dates are in order within a file, and a file's latest copy has the latest.
SELECT r.game_id, rank() OVER (ORDER BY max((coalesce(p.modified_ns, 0), r.source_id, r.position))) AS place
FROM reports r
LEFT JOIN source_paths p USING (source_id)
WHERE r.game_id IN (SELECT game_id FROM met)
    AND (r.played_at IS NULL OR NOT $undated)  -- if no game has a date, dated reports go unread
GROUP BY r.game_id
