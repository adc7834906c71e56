-- Each summary in `named` takes those names and that link.
INSERT INTO touched
SELECT report_id
FROM named n JOIN reports r USING (report_id) JOIN report_players p USING (report_id, slot)
WHERE (n.name, n.link) IS DISTINCT FROM (p.name, r.link);

UPDATE report_players p SET name = n.name
FROM named n
WHERE (p.report_id, p.slot) = (n.report_id, n.slot) AND p.name <> n.name;

UPDATE reports r SET link = n.link
FROM named n
WHERE r.report_id = n.report_id AND n.slot = 0 AND r.link IS DISTINCT FROM n.link;
