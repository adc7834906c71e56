-- Where both players started, and on which terrain.
WITH starts AS MATERIALIZED (
    SELECT report_id, slot, start_x, start_y FROM report_players
    WHERE start_x IS NOT NULL AND report_id IN (SELECT game_id FROM met)
)
SELECT met.meeting, them.start_x, them.start_y, me.start_x AS my_x, me.start_y AS my_y, s.terrain_id
FROM met
JOIN starts them ON them.report_id = met.game_id AND them.slot = met.slot
JOIN starts me ON me.report_id = met.game_id AND me.slot = met.own_slot
LEFT JOIN report_stories s ON s.report_id = met.game_id
ORDER BY met.meeting
