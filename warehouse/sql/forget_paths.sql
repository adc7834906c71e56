-- Drop the paths in `gone`, and leave in `renewed` the sources that are then nowhere.
CREATE TEMP TABLE named AS
SELECT source_id FROM source_paths SEMI JOIN gone USING (path)
UNION SELECT source_id FROM sources SEMI JOIN gone USING (path);

DELETE FROM source_paths WHERE path IN (FROM gone);
DELETE FROM skipped_files WHERE path IN (FROM gone);
CREATE TEMP TABLE renewed AS FROM named ANTI JOIN source_paths USING (source_id);

UPDATE sources SET path = other.path
FROM (SELECT source_id, min(path) AS path FROM source_paths GROUP BY ALL) other
WHERE sources.source_id = other.source_id AND sources.path IN (FROM gone);

-- What else tells of their games has to be merged afresh.
INSERT INTO touched
SELECT report_id FROM reports
WHERE game_id IN (SELECT game_id FROM reports SEMI JOIN named USING (source_id))
    OR lobby_key IN (SELECT lobby_key FROM reports SEMI JOIN named USING (source_id));
