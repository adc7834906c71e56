-- What the opponent did in these meetings, and the attacks on them. No story, no row.
SELECT
    met.meeting, e.slot = met.slot AS is_theirs, e.kind, e.frame, e.detail,
    replace(e.place, coalesce(e.place_owner, '') || chr(39) || 's ', '') AS place,
    e.place_owner IS NOT NULL AS is_owned,
    coalesce(e.place_owner = doer.name, false) AS is_at_home
FROM met
JOIN report_stories s ON s.report_id = met.game_id
LEFT JOIN report_events e
    ON e.report_id = met.game_id AND met.slot IN (e.slot, e.target_slot)
    AND e.kind NOT IN ('spell', 'move-out', 'scout') AND e.frame <= met.end_frame
LEFT JOIN (FROM report_players WHERE report_id IN (SELECT game_id FROM met)) doer
    ON doer.report_id = e.report_id AND doer.slot = e.slot
ORDER BY met.meeting, e.frame, e.event
