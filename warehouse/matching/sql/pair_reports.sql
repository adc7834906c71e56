-- The reports of the pairs in `touched_pairs`, as linking.py takes them.
WITH chosen AS (
    FROM reports SEMI JOIN touched_pairs USING (pair)
), paths AS (
    SELECT source_id, replace(path, '\', '/') AS path
    FROM source_paths SEMI JOIN chosen USING (source_id)
), places AS (
    SELECT
        source_id,
        min(regexp_replace(path, '[^/]*$', '')) AS folder,
        -- How BASIL, sc-docker and the Tournament Manager name a replay.
        min(coalesce(
            'name ' || nullif(regexp_extract(path, '(CTR_[0-9A-Fa-f]+)\.rep$', 1), ''),
            'name ' || nullif(regexp_extract(path, '/GAME_([^/]+)/player_\d\.rep$', 1), ''),
            'number ' || try_cast(regexp_extract(path, '(?i)/(\d{5,7})-[^/]{1,4}_[^/]{1,4}\.rep$', 1) AS INTEGER)
        )) AS replay_link
    FROM paths
    GROUP BY source_id
), current_versions AS (
    -- An overwritten version of a table goes by the one that took its place.
    SELECT t.source_id, min(coalesce(own.source_id, successor.source_id, t.source_id)) AS current_id
    FROM (FROM sources WHERE format = 'table') t
    LEFT JOIN source_paths own USING (source_id)
    LEFT JOIN former_paths former USING (source_id)
    LEFT JOIN (FROM source_paths SEMI JOIN (FROM sources WHERE format = 'table') USING (source_id)) successor
        ON successor.path = former.path
    GROUP BY t.source_id
), named AS (
    -- Its folder and name, without endings or a copy's ` (2)`, and who played in its first row.
    SELECT s.source_id, concat(
        regexp_extract(
            replace(lower(s.path), '\', '/'),
            '([^/]*/[^/]*?)( \(\d+\)| - copy)*(\.[^./]*)?(\.(gz|xz|bz2))?$', 1
        ),
        lower(first_row.pair)
    ) AS name
    FROM sources s
    LEFT JOIN reports first_row ON first_row.source_id = s.source_id AND first_row.position = 0
    WHERE s.source_id IN (SELECT current_id FROM current_versions)
), results AS (
    SELECT
        source_id, name, pair, regexp_extract(identity, '[^|]*$') AS winner, count(*) AS games,
        sum(count(*)) OVER (PARTITION BY source_id) AS total
    FROM reports
    JOIN (FROM named QUALIFY count(*) OVER (PARTITION BY name) > 1) USING (source_id)
    GROUP BY source_id, name, pair, winner
), copies AS (
    -- Tables of one name are copies, unless over a tenth of the shorter's results differ.
    SELECT a.source_id, b.source_id AS other_id
    FROM results a JOIN results b USING (name, pair, winner)
    WHERE b.source_id < a.source_id
    GROUP BY a.source_id, b.source_id, a.total, b.total
    HAVING least(a.total, b.total) - sum(least(a.games, b.games)) <= (least(a.total, b.total) + 7) // 10
), undated_rows AS NOT MATERIALIZED (
    SELECT source_id, position, hash(pair, map_key, frames, regexp_extract(identity, '[^|]*$')) AS mark
    FROM reports
    WHERE format = 'table' AND played_at IS NULL AND source_id IN (SELECT current_id FROM current_versions)
), same_starts AS (
    SELECT source_id, list(mark ORDER BY position) AS start
    FROM undated_rows
    WHERE position < 3
    GROUP BY source_id
    QUALIFY count(*) OVER (PARTITION BY start) > 1
), contents AS (
    SELECT source_id, start, list(mark ORDER BY position) AS marks
    FROM undated_rows JOIN same_starts USING (source_id)
    GROUP BY source_id, start
), backups AS (
    -- A table that another goes on from, row for row, is its earlier copy under any name.
    SELECT a.source_id, arg_max(b.source_id, (len(b.marks), b.source_id)) AS longest_id
    FROM contents a JOIN contents b USING (start)
    WHERE list_unique(a.marks) >= 3 AND b.marks[:len(a.marks)] = a.marks
    GROUP BY a.source_id
), table_names AS (
    SELECT v.source_id, coalesce(min(copies.other_id), backups.longest_id, v.current_id) AS table_name
    FROM current_versions v
    LEFT JOIN backups ON backups.source_id = v.current_id
    LEFT JOIN copies ON copies.source_id = coalesce(backups.longest_id, v.current_id)
    GROUP BY v.source_id, v.current_id, backups.longest_id
)
SELECT
    r.pair,
    r.report_id,
    -- A game with one report so far is told again, differently, once it has both.
    concat_ws(' ', r.format, n.name, if(r.partial, 'in part', NULL)) AS channel,
    -- Without a date, the same row in another table is another game. Files move, and maps gain
    -- spellings, so of a row's stored identity only the winner at its end is kept.
    if(
        r.format = 'table',
        concat_ws(
            '|', coalesce(r.played_at::VARCHAR, table_name), r.map_key, r.frames,
            regexp_extract(r.identity, '[^|]*$')
        ),
        r.identity
    ) AS identity,
    r.source_id,
    r.position,
    r.rolling,
    if(r.format = 'replay', places.replay_link, r.link) AS link,
    r.map_key,
    r.frames,
    epoch(r.played_at)::BIGINT AS seconds,
    coalesce(places.folder, '') AS folder
FROM chosen r
LEFT JOIN places USING (source_id)
LEFT JOIN table_names USING (source_id)
LEFT JOIN report_players writer ON r.has_writer AND writer.report_id = r.report_id AND writer.slot = 0
LEFT JOIN names n ON n.spelling = writer.name AND n.loose = writer.loose
-- A rewrite can lose details, so of two equal claims the fuller comes first.
ORDER BY
    r.pair, r.evidence_weight DESC, channel, length(r.details) DESC, r.frames DESC,
    places.folder IS NULL,  -- what is overwritten comes last
    r.report_id
