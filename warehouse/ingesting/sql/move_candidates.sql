-- Known paths that may have moved to one in `incoming`: they hold the same, or begin or end alike.
WITH others AS (
    -- A member that its archive's new version has not given is gone from it.
    SELECT
        *,
        file IN (SELECT file FROM incoming)
            AND (file, modified_ns) NOT IN (SELECT (file, modified_ns::BIGINT) FROM incoming)
            AS is_left_out
    FROM source_paths ANTI JOIN incoming USING (path)
), arrivals AS (
    SELECT path, source_id FROM incoming ANTI JOIN source_paths USING (path)
), ends AS (
    SELECT
        source_id, format, format = 'table' AND played_at IS NULL AS is_undated_table,
        hash(if(format = 'table', '', identity), played_at, map, frames) AS mark
    FROM reports
    JOIN (SELECT source_id, max(position) AS last FROM reports GROUP BY ALL) USING (source_id)
    WHERE format <> 'replay' AND (position < 2 OR position > last - 2)
), earlier AS (
    FROM ends JOIN others USING (source_id)
), later AS (
    FROM ends JOIN incoming USING (source_id)
)
SELECT old.file, old.is_left_out, old.path, new.path, old.source_id, new.source_id, true AS is_copy, false
FROM others old JOIN (SELECT source_id, min(path) AS path FROM incoming GROUP BY ALL) new USING (source_id)
UNION
SELECT
    old.file, old.is_left_out, old.path, new.path, old.source_id, new.source_id, false,
    old.is_undated_table OR new.is_undated_table
FROM earlier old JOIN later new USING (format, mark)
WHERE old.source_id <> new.source_id
UNION
-- A file's name can say whom it is about, so a renamed file may be another source.
SELECT old.file, old.is_left_out, old.path, new.path, old.source_id, new.source_id, true, false
FROM others old
JOIN sources was USING (source_id)
JOIN sources now ON (now.sha256, now.format) = (was.sha256, was.format) AND now.source_id <> was.source_id
JOIN arrivals new ON new.source_id = now.source_id
WHERE parse_dirpath(old.path) = parse_dirpath(new.path)
    -- Bare wins and losses can be the same against two opponents.
    OR was.source_id IN (SELECT source_id FROM reports WHERE frames > 0 OR played_at IS NOT NULL)
ORDER BY ALL
