-- Each source in `moved` takes those `options`, and its games go to that `writer`.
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
