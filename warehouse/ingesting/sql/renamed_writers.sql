-- When a file in `incoming` is given another writer, the versions that it overwrote follow.
SELECT old.source_id, new.options, new.options ->> 'writer' AS writer
FROM incoming new
JOIN sources old USING (path, format)
WHERE old.source_id <> new.source_id
    AND (new.options ->> 'writer') <> coalesce(old.options ->> 'writer', '')
    AND old.source_id NOT IN (SELECT source_id FROM source_paths WHERE path <> new.path)
