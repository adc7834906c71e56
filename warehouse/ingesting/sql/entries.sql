-- The reports of the sources in `compared`, as corrections.py takes them.
SELECT
    r.source_id, r.report_id, r.position, r.line,
    hash(
        -- That of a table's row says nothing more, and has had other forms.
        if(r.format = 'table', '', r.identity), r.played_at, r.map, r.frames, r.ending, r.details,
        list(
            (
                if(r.has_writer AND p.slot = 0, '', p.name),  -- a file seldom names its writer
                p.result, p.race, p.fault, p.score, p.own_opening, p.plan, p.predicted_plan
            )
            ORDER BY p.slot
        )
    ) AS content,
    list(lower(p.name) ORDER BY lower(p.name)) AS players,
    min(if(p.result = 'draw', '', lower(p.name))) FILTER (p.result IN ('win', 'draw')) AS winner,
    r.played_at, r.map_key, r.frames,
    if(r.format = 'table', NULL, r.identity) AS key,
    coalesce(length(r.details), 0) AS details_length
FROM reports r
SEMI JOIN compared USING (source_id)
JOIN report_players p USING (report_id)
GROUP BY
    r.source_id, r.report_id, r.position, r.line, r.format, r.identity, r.played_at, r.map,
    r.map_key, r.frames, r.ending, r.details
ORDER BY r.source_id, r.position
