WITH steals AS MATERIALIZED (
    FROM gas_steals SEMI JOIN met USING (game_id)
), gas AS (
    SELECT * EXCLUDE (player) FROM gas_timings SEMI JOIN met USING (game_id)
)
SELECT
    met.meeting,
    g.* EXCLUDE (game_id, slot),
    s.tried AS steal_tried, s.built AS steal_built,
    s.lost_frame - s.built_frame AS steal_lived_frames,
    theirs.tried AS their_steal_tried, theirs.built AS their_steal_built
FROM met
LEFT JOIN gas g ON g.game_id = met.game_id AND g.slot = met.slot
-- In a team game, a steal may be against someone else.
LEFT JOIN steals s ON met.duel AND s.game_id = met.game_id AND s.player = met.player
LEFT JOIN steals theirs ON met.duel AND theirs.game_id = met.game_id AND theirs.player = met.opponent
WHERE g.game_id IS NOT NULL OR s.game_id IS NOT NULL
ORDER BY met.meeting
