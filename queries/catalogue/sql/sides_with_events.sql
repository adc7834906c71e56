-- Each side that did all that is asked of us, or of them.
SELECT e.report_id || ' ' || e.slot AS side, asked.theirs
FROM (SELECT unnest($events, recursive := true)) asked
JOIN report_events e USING (kind)
WHERE e.frame < asked.before
GROUP BY e.report_id, e.slot, asked.theirs, asked.wanted
HAVING count(DISTINCT kind) = asked.wanted
