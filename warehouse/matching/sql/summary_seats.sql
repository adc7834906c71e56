-- Each summary, with each player of the replay that it lies beside and is as long as.
WITH summaries AS (
    SELECT
        r.report_id, r.source_id, r.frames, r.details ->> 'names' AS names,
        list(p.race ORDER BY p.slot) AS races
    FROM reports r JOIN report_players p USING (report_id)
    WHERE r.format = 'CherryVis'
    GROUP BY ALL
), nearest AS (
    SELECT s.report_id, arg_min(b.report_id, (abs(b.frames - s.frames), NOT b.is_there, b.report_id)) AS replay_id
    FROM summaries s
    JOIN beside_replays b USING (source_id)
    JOIN sources replay ON replay.source_id = b.report_id
    WHERE s.frames IS NULL OR abs(b.frames - s.frames) <= 300 OR (replay.status = 'damaged' AND b.is_there)
    GROUP BY s.report_id
)
SELECT s.report_id, s.names, s.races, n.replay_id, p.name, p.race
FROM summaries s
LEFT JOIN nearest n USING (report_id)
LEFT JOIN report_players p ON p.report_id = n.replay_id AND NOT p.observer
ORDER BY s.report_id, p.slot
