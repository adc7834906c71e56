-- Each path in `moves` is gone. A record file takes its earlier versions along.
CREATE TEMP TABLE carried AS
SELECT DISTINCT new_path AS path, source_id, old_path
FROM moves
JOIN (FROM former_paths UNION SELECT path, source_id FROM source_paths) held ON held.path = old_path
SEMI JOIN (FROM sources WHERE format <> 'replay') USING (source_id);

INSERT INTO changed
SELECT new_path, source_id, size_bytes FROM moves JOIN source_paths ON path = old_path;
INSERT INTO touched SELECT report_id FROM reports SEMI JOIN carried USING (source_id);
DELETE FROM former_paths WHERE (path, source_id) IN (SELECT (old_path, source_id) FROM carried);
INSERT INTO former_paths
SELECT path, source_id FROM carried EXCEPT SELECT path, source_id FROM incoming EXCEPT FROM former_paths;
UPDATE sources SET path = carried.path
FROM carried
WHERE (sources.source_id, sources.path) = (carried.source_id, carried.old_path);
DELETE FROM source_paths WHERE path IN (SELECT old_path FROM moves);
DROP TABLE carried;
