-- When a file in `incoming` is given another writer, the versions that it overwrote follow.
CREATE TEMP TABLE moved AS
SELECT old.source_id, new.options, new.options ->> 'writer' AS writer
FROM incoming new
JOIN sources old USING (path, format)
WHERE old.source_id <> new.source_id
    AND (new.options ->> 'writer') <> coalesce(old.options ->> 'writer', '')
    AND old.source_id NOT IN (SELECT source_id FROM source_paths WHERE path <> new.path);

UPDATE report_players p SET name = m.writer, loose = false
FROM reports r JOIN moved m USING (source_id)
WHERE p.report_id = r.report_id AND p.slot = 0 AND r.has_writer;
UPDATE reports r SET evidence = 'From ' || m.writer || '''s own record.'
FROM moved m
WHERE r.source_id = m.source_id AND r.evidence LIKE '%own record.';
-- A crosstable's totals name no strategy, and have no writer.
UPDATE source_tallies t SET player = m.writer
FROM moved m
WHERE t.source_id = m.source_id AND t.strategy <> '';
UPDATE sources s SET options = m.options FROM moved m WHERE s.source_id = m.source_id;
INSERT INTO touched SELECT report_id FROM reports SEMI JOIN moved USING (source_id);
DROP TABLE moved;
