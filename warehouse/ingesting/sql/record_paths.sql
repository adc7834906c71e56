-- Record what the paths in `incoming` hold. An archive that could not be read may be mended now.
INSERT INTO former_paths
SELECT path, source_id FROM source_paths
SEMI JOIN incoming USING (path)
SEMI JOIN (FROM sources WHERE format IS NOT NULL) USING (source_id)
EXCEPT SELECT path, source_id FROM incoming
EXCEPT FROM former_paths;

DELETE FROM source_paths
WHERE path IN (SELECT path FROM incoming)
    OR (size_bytes IS NULL AND file IN (SELECT file FROM incoming));
INSERT INTO source_paths BY NAME FROM incoming;

-- Of its copies, a source goes by the first. One that was overwritten keeps its last path.
UPDATE sources SET path = seen.path
FROM (SELECT source_id, min(path) AS path FROM source_paths GROUP BY ALL) seen
WHERE sources.source_id = seen.source_id AND sources.path <> seen.path;

-- A failure is forgotten once its file has been mended.
DELETE FROM sources
WHERE status = 'failed' AND source_id NOT IN (SELECT source_id FROM source_paths);

-- Where a file lies can say which game it is.
INSERT INTO touched
SELECT report_id FROM reports
WHERE source_id IN (
    SELECT source_id FROM incoming
    UNION SELECT source_id FROM changed
    UNION SELECT source_id FROM former_paths SEMI JOIN (
        FROM source_paths WHERE source_id IN (SELECT source_id FROM incoming UNION SELECT source_id FROM changed)
    ) USING (path) SEMI JOIN (FROM sources WHERE format = 'table') USING (source_id)
);

DELETE FROM skipped_files WHERE path IN (SELECT path FROM incoming);
