-- Drop the paths in `gone`, and leave in `to_remove` the sources that are then nowhere.
-- A path with a `source_id` goes only as that version of the file.
CREATE TEMP TABLE named AS
SELECT p.source_id
FROM (SELECT path, source_id, false AS former FROM source_paths
    UNION ALL SELECT path, source_id, true FROM former_paths) p
SEMI JOIN gone g
    ON p.path = g.path AND p.source_id = coalesce(g.source_id, p.source_id) AND g.former >= p.former
GROUP BY p.source_id;

DELETE FROM source_paths p USING gone g
WHERE p.path = g.path AND p.source_id = coalesce(g.source_id, p.source_id);
DELETE FROM skipped_files WHERE path IN (SELECT path FROM gone);
DELETE FROM former_paths p USING gone g
WHERE p.path = g.path AND p.source_id = coalesce(g.source_id, p.source_id) AND g.former;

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
