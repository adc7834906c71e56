-- Each side that started all that is asked of us, or of them.
SELECT p.game_id || ' ' || p.slot AS side, asked.theirs
FROM (SELECT unnest($things, recursive := true)) asked
JOIN report_firsts f USING (name, level)
JOIN players p ON p.has_build AND p.steps_id = f.report_id AND p.steps_slot = f.slot
WHERE f.start_frames[asked.number] < asked.before
GROUP BY p.game_id, p.slot, asked.theirs, asked.wanted
HAVING count(*) = asked.wanted
