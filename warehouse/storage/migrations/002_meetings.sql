-- Questions about opponents read one flat table, since joining a million games takes too long.

CREATE VIEW meeting_facts AS
SELECT
    g.game_id, g.played_at, g.map, g.map_title, g.map_key, g.map_id, g.frames, g.ending, g.duel,
    g.matchup, g.command_count IS NOT NULL AS has_replay,
    me.name AS player, me.slot AS own_slot, me.team, me.race, me.result AS own_result, me.fault,
    me.opening, me.own_opening, me.follow_up,
    them.name AS opponent, them.slot, them.race AS opponent_race, them.result AS opponent_result,
    them.opening AS opponent_opening, them.follow_up AS opponent_follow_up,
    them.plan, them.plan_why, them.recognised_plan, them.predicted_plan,
    -- Two losers of a free-for-all have no result between them.
    if(me.result = 'loss' AND them.result = 'loss', 'unknown', me.result) AS result,
    them.has_build OR coalesce(them.plan, them.own_opening) IS NOT NULL AS scouted,
    them.has_build,
    them.has_build OR them.plan IS NOT NULL AS planned,
    if(them.has_build, them.steps_id, NULL) AS steps_id,
    them.steps_slot,
    least(g.frames, them.left_frame) AS end_frame
FROM game_rows g
JOIN players me ON me.game_id = g.game_id
JOIN players them ON them.game_id = g.game_id AND them.team <> me.team
WHERE g.ending NOT IN ('never started', 'no report');
COMMENT ON VIEW meeting_facts IS 'Internal. Each player against each opponent, in the games that count.';

CREATE TABLE meeting_rows AS FROM meeting_facts ORDER BY opponent, player;
COMMENT ON TABLE meeting_rows IS 'Internal. A copy of meeting_facts, kept up with games and players.';

ALTER TABLE game_rows DROP planned;
ALTER TABLE game_rows DROP one_name;
ALTER TABLE game_rows DROP one_race;
ALTER TABLE game_rows DROP one_result;
ALTER TABLE game_rows DROP one_fault;
ALTER TABLE game_rows DROP other_name;
ALTER TABLE game_rows DROP other_race;
ALTER TABLE game_rows DROP other_result;
ALTER TABLE game_rows DROP other_fault;

-- APM over time.

ALTER TABLE report_players ADD minute_actions INTEGER[];

CREATE VIEW minute_actions AS
SELECT
    p.game_id, p.name AS player, p.slot,
    (generate_subscripts(r.minute_actions, 1) - 1)::INTEGER AS minute,
    unnest(r.minute_actions) AS actions
FROM report_players r
JOIN players p ON p.game_id = r.report_id AND p.slot = r.slot;
COMMENT ON VIEW minute_actions IS 'How busy each player was in each minute of a replay, up to their last action.';
COMMENT ON COLUMN minute_actions.game_id IS 'The game.';
COMMENT ON COLUMN minute_actions.player IS 'The name of the player.';
COMMENT ON COLUMN minute_actions.slot IS 'The slot of the player.';
COMMENT ON COLUMN minute_actions.minute IS '0 is from 0:00 to 0:59. The last one is cut short.';
COMMENT ON COLUMN minute_actions.actions IS 'Selections and unit commands, as in players.apm.';
