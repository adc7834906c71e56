-- Give the players in `renamed` their new labels.
UPDATE report_players p
SET opening = r.opening, opening_why = r.opening_why,
    follow_up = r.follow_up, follow_up_why = r.follow_up_why
FROM renamed r
WHERE p.report_id = r.report_id AND p.slot = r.slot;

UPDATE players p
SET opening = coalesce(p.own_opening, r.opening),
    opening_why = if(p.own_opening IS NULL, r.opening_why, p.opening_why),
    follow_up = r.follow_up, follow_up_why = r.follow_up_why
FROM renamed r
WHERE p.steps_id = r.report_id AND p.steps_slot = r.slot;
