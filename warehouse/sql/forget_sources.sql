-- Remove the sources in `renewed`, which are about to be written again, and all that they told.
CREATE TEMP TABLE forgotten AS SELECT report_id, game_id, pair FROM reports SEMI JOIN renewed USING (source_id);
INSERT INTO touched SELECT report_id FROM reports SEMI JOIN forgotten USING (game_id);
INSERT INTO touched_pairs SELECT DISTINCT pair FROM forgotten;
DELETE FROM game_rows WHERE game_id IN (SELECT report_id FROM forgotten);
DELETE FROM players WHERE game_id IN (SELECT report_id FROM forgotten);
DELETE FROM meeting_rows WHERE game_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_players WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_steps WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_firsts WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_orders WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_timings WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_chat WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_commands WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM reports WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM source_tallies WHERE source_id IN (FROM renewed);
DELETE FROM sources WHERE source_id IN (FROM renewed);
DROP TABLE forgotten;
