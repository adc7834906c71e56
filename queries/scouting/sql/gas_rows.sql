-- Of gas_timings, at least the rows for `met`, without the view's search through all players.
WITH recorded AS MATERIALIZED (
    FROM gas_timings WHERE game_id IN (
        SELECT game_id FROM met SEMI JOIN (FROM reports WHERE format = 'Steamhammer') USING (game_id)
    )
)
SELECT * EXCLUDE (player) FROM recorded
UNION ALL BY NAME
SELECT
    met.game_id, met.slot, b.refinery_frame, b.refinery_complete_frame, b.spent_frame, b.spent_on,
    b.refinery_frame IS NULL AND b.spent_frame IS NULL AS gasless
FROM met
LEFT JOIN report_players b ON b.has_build AND b.report_id = met.steps_id AND b.slot = met.steps_slot
WHERE met.has_build AND met.game_id NOT IN (SELECT game_id FROM recorded)
