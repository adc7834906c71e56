-- The reports in `corrected`, and those of the same games in still older versions of their files.
SELECT DISTINCT r.source_id, r.report_id
FROM corrected
JOIN reports own USING (report_id)
JOIN reports r ON (r.game_id, r.format) = (own.game_id, own.format)
JOIN former_paths former ON (former.source_id, former.path) = (r.source_id, corrected.path)
WHERE r.source_id NOT IN (SELECT source_id FROM source_paths)
