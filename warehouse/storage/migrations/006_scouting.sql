-- Each build's strategy, and the habits of hand by which a player is known; each fight's armies.

ALTER TABLE players ADD strategy VARCHAR;
COMMENT ON COLUMN players.strategy IS 'The opening and its follow-up, as in 12 Hatch into 3 Hatch Muta. Never in a bot''s own words; NULL without a build.';

UPDATE players SET strategy = nullif(concat_ws(' into ', p.opening, p.follow_up), '')
FROM report_players p
WHERE p.has_build AND (p.report_id, p.slot) = (players.steps_id, players.steps_slot);

CREATE OR REPLACE VIEW meeting_facts AS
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
    least(g.frames, them.left_frame) AS end_frame,
    me.strategy, them.strategy AS opponent_strategy
FROM game_rows g
JOIN players me ON me.game_id = g.game_id
JOIN players them ON them.game_id = g.game_id AND them.team <> me.team
WHERE g.ending NOT IN ('never started', 'no report');
COMMENT ON VIEW meeting_facts IS 'Internal. Each player against each opponent, in the games that count.';

CREATE OR REPLACE TABLE meeting_rows AS FROM meeting_facts ORDER BY opponent, player;
COMMENT ON TABLE meeting_rows IS 'Internal. A copy of meeting_facts, kept up with games and players.';

CREATE TABLE report_habits (report_id VARCHAR NOT NULL, slot TINYINT NOT NULL, habits BLOB NOT NULL);
COMMENT ON TABLE report_habits IS 'Internal. How each player of a replay used keys and mouse, packed.';

-- What each player had at each fight. A view that is replaced loses its comments.
ALTER TABLE report_fights ADD army VARCHAR;

CREATE OR REPLACE VIEW fights AS
SELECT
    p.game_id, f.fight, f.frame, f.end_frame, f.x, f.y,
    renamed_place(f.place, n.spelling, n.name) AS place,
    p.name AS player, p.slot, f.army_value, f.lost_value, f.lost_workers, f.lost_buildings, f.army
FROM report_fights f
JOIN players p ON p.game_id = f.report_id AND p.slot = f.slot
LEFT JOIN (FROM names WHERE NOT loose) n ON n.spelling = f.place_owner;
COMMENT ON VIEW fights IS 'Each player of each fight. All of it is estimated from the commands of a replay.';
COMMENT ON COLUMN fights.game_id IS 'The game.';
COMMENT ON COLUMN fights.fight IS 'Its place among the fights of the game, from 1.';
COMMENT ON COLUMN fights.frame IS 'When it began.';
COMMENT ON COLUMN fights.end_frame IS 'When it ended.';
COMMENT ON COLUMN fights.x IS 'Its middle, in pixels from the left.';
COMMENT ON COLUMN fights.y IS 'Its middle, in pixels from the top.';
COMMENT ON COLUMN fights.place IS 'Where, in words: the main or natural of a player, or by the clock.';
COMMENT ON COLUMN fights.player IS 'The name of the player.';
COMMENT ON COLUMN fights.slot IS 'The slot of the player.';
COMMENT ON COLUMN fights.army_value IS 'The most that they had there at once, in minerals plus gas.';
COMMENT ON COLUMN fights.lost_value IS 'What they lost, in minerals plus gas.';
COMMENT ON COLUMN fights.lost_workers IS 'How many workers they lost.';
COMMENT ON COLUMN fights.lost_buildings IS 'How many buildings they lost.';
COMMENT ON COLUMN fights.army IS 'Their units and static defence there, with upgrades, as the battle command reads them. Empty if they had none; NULL if an older Comsat read the game.';
