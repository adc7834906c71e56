-- Replays that were read while half written, and whose path now holds the whole of the same game.
SELECT DISTINCT part.source_id
FROM former_paths
JOIN (FROM sources WHERE format = 'replay' AND status = 'damaged') part USING (source_id)
JOIN source_paths now ON now.path = former_paths.path
JOIN sources whole ON whole.source_id = now.source_id AND whole.status = 'ok'
JOIN reports copy ON copy.report_id = part.source_id AND copy.identity = whole.source_id
WHERE part.source_id NOT IN (SELECT source_id FROM source_paths)
