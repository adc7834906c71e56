WITH winners AS (
    SELECT
        r.report_id, r.game_id, r.source_id, r.format, r.line, r.ambiguous, r.leads,
        string_agg(n.name, ', ' ORDER BY n.name) FILTER (p.result = 'win') AS winner,
        string_agg(n.name, ' vs ' ORDER BY n.name) AS players
    FROM reports r
    JOIN report_players p USING (report_id)
    JOIN names n ON n.spelling = p.name AND n.loose = p.loose
    WHERE NOT p.observer
        AND (r.ambiguous OR r.game_id IN (SELECT game_id FROM reports WHERE game_id <> report_id))
    GROUP BY ALL
), marked AS (
    SELECT *, min(winner) OVER game <> max(winner) OVER game AS disagree
    FROM winners
    WHERE leads OR format = 'replay'
    WINDOW game AS (PARTITION BY game_id)
)
SELECT
    m.game_id,
    if(disagree, 'disagreement', 'ambiguous') AS conflict,
    players, g.map, g.frames, m.format, winner, s.path, m.line
FROM marked m
JOIN sources s USING (source_id)
JOIN games g USING (game_id)
WHERE disagree OR ambiguous
ORDER BY conflict DESC, players, g.map, g.frames, m.game_id, m.format, s.path
