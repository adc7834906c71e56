-- Remove the sources in `to_remove` and their reports. An id there may also be a single report's.
-- The merge that follows mends their games.
CREATE TEMP TABLE forgotten AS
SELECT report_id, game_id, pair FROM reports
WHERE source_id IN (FROM to_remove) OR report_id IN (FROM to_remove);
INSERT INTO touched SELECT report_id FROM reports SEMI JOIN forgotten USING (game_id);
INSERT INTO touched_pairs SELECT DISTINCT pair FROM forgotten;
DELETE FROM report_players WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_steps WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_firsts WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_orders WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_timings WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_chat WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_commands WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_habits WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_hotkeys WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_alliances WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_armies WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_stories WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_tactics WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_fights WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_events WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_states WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM report_buildings WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM terrains WHERE terrain_id NOT IN (SELECT terrain_id FROM report_stories);
DELETE FROM reports WHERE report_id IN (SELECT report_id FROM forgotten);
DELETE FROM source_tallies WHERE source_id IN (FROM to_remove);
DELETE FROM source_traces WHERE source_id IN (FROM to_remove);
DELETE FROM source_sightings WHERE source_id IN (FROM to_remove);
DELETE FROM planetwars_reports WHERE source_id IN (FROM to_remove);
DELETE FROM planetwars_report_players WHERE source_id IN (FROM to_remove);
DELETE FROM planetwars_report_findings WHERE source_id IN (FROM to_remove);
DELETE FROM sources WHERE source_id IN (FROM to_remove);
DROP TABLE forgotten;
