-- Give the players in `renamed` their new labels.
UPDATE report_players p
SET opening = r.opening, opening_why = r.opening_why,
    follow_up = r.follow_up, follow_up_why = r.follow_up_why
FROM renamed r
WHERE p.report_id = r.report_id AND p.slot = r.slot;

INSERT INTO touched SELECT DISTINCT report_id FROM renamed;
