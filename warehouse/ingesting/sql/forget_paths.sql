-- Drop the paths in `gone`, and leave in `to_remove` the sources that are then nowhere.
CREATE TEMP TABLE named AS
SELECT source_id FROM source_paths SEMI JOIN gone USING (path)
UNION SELECT source_id FROM former_paths SEMI JOIN (FROM gone WHERE former) USING (path);

DELETE FROM source_paths WHERE path IN (SELECT path FROM gone);
DELETE FROM skipped_files WHERE path IN (SELECT path FROM gone);
DELETE FROM former_paths WHERE path IN (SELECT path FROM gone WHERE former);

CREATE TEMP TABLE elsewhere AS
SELECT source_id, arg_min(path, (former, path)) AS path
FROM (
    SELECT source_id, path, false AS former FROM source_paths
    UNION ALL SELECT source_id, path, true FROM former_paths
)
GROUP BY source_id;
CREATE TEMP TABLE to_remove AS FROM named ANTI JOIN elsewhere USING (source_id);

UPDATE sources SET path = elsewhere.path
FROM elsewhere
WHERE sources.source_id = elsewhere.source_id AND sources.source_id IN (FROM named);

-- What else tells of their games has to be merged afresh.
INSERT INTO touched
SELECT report_id FROM reports
WHERE game_id IN (SELECT game_id FROM reports SEMI JOIN named USING (source_id))
    OR lobby_key IN (SELECT lobby_key FROM reports SEMI JOIN named USING (source_id));
