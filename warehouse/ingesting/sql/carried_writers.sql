-- A file in `moves` that changed on the way is still the same bot's.
SELECT DISTINCT new.source_id, old.options, old.options ->> 'writer' AS writer
FROM moves
JOIN source_paths was ON was.path = old_path
JOIN sources old ON old.source_id = was.source_id
JOIN incoming now ON now.path = new_path
JOIN sources new ON new.source_id = now.source_id AND new.format = old.format
WHERE new.options IS NULL AND (old.options ->> 'writer') IS NOT NULL
