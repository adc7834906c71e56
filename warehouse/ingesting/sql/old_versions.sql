-- The record files that lie nowhere now, and the version that took the place of each.
WITH totals AS (
    SELECT source_id, player, opponent, sum(wins + losses) AS games FROM source_tallies GROUP BY ALL
)
SELECT
    old.source_id,
    old.sha256,
    old.sha256 = new.sha256 AS has_same_bytes,
    changed.size_bytes,
    now.path,
    now.file,
    now.source_id AS successor_id,
    old.format = 'table' AS is_table,
    old.format IN ('Planet Wars', 'CherryVis trace') AS is_one_game,
    old.source_id IN (SELECT source_id FROM reports WHERE rolling) AS is_rolling,
    EXISTS (
        FROM totals was
        LEFT JOIN totals later
            ON (later.source_id, later.player, later.opponent) = (now.source_id, was.player, was.opponent)
        WHERE was.source_id = old.source_id AND was.games > coalesce(later.games, 0)
    ) AS has_greater_totals
FROM former_paths former
JOIN sources old USING (source_id)
JOIN source_paths now ON now.path = former.path
JOIN sources new ON new.source_id = now.source_id AND new.format <> 'replay'
LEFT JOIN changed ON (changed.path, changed.source_id) = (former.path, former.source_id)
WHERE old.format <> 'replay'
    AND old.source_id NOT IN (SELECT source_id FROM source_paths)
    AND (
        old.source_id IN (SELECT source_id FROM changed)
        -- The version between them could not be read.
        OR former.path IN (
            SELECT path FROM changed ANTI JOIN (FROM sources WHERE format IS NOT NULL) USING (source_id)
        )
    )
ORDER BY now.path, old.source_id
