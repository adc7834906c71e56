-- Who saved a replay and where it lies; hotkeys, multitasking, alliances and armies; what things cost.

ALTER TABLE report_players ADD is_saver BOOLEAN;
ALTER TABLE report_players ADD minute_switches INTEGER[];

CREATE VIEW replays AS
SELECT r.game_id, s.path, r.report_id = r.game_id AS is_longest, n.name AS saver
FROM reports r
JOIN sources s USING (source_id)
LEFT JOIN report_players p ON p.report_id = r.report_id AND p.is_saver
LEFT JOIN names n ON n.spelling = p.name AND NOT n.loose
WHERE r.format = 'replay';
COMMENT ON VIEW replays IS 'Each distinct replay of each game.';
COMMENT ON COLUMN replays.game_id IS 'The game.';
COMMENT ON COLUMN replays.path IS 'As in sources.';
COMMENT ON COLUMN replays.is_longest IS 'True for one replay of each game, which its builds and its story are from.';
COMMENT ON COLUMN replays.saver IS 'Who saved it. Only chat tells, so without any it is NULL.';

CREATE OR REPLACE VIEW minute_actions AS
SELECT * EXCLUDE (minute_switches), minute_switches[minute + 1] AS switches
FROM (
    SELECT
        p.game_id, p.name AS player, p.slot,
        (generate_subscripts(r.minute_actions, 1) - 1)::INTEGER AS minute,
        unnest(r.minute_actions) AS actions,
        r.minute_switches
    FROM report_players r
    JOIN players p ON p.game_id = r.report_id AND p.slot = r.slot
);
COMMENT ON VIEW minute_actions IS 'How busy each player was in each minute of a replay, up to their last action.';
COMMENT ON COLUMN minute_actions.game_id IS 'The game.';
COMMENT ON COLUMN minute_actions.player IS 'The name of the player.';
COMMENT ON COLUMN minute_actions.slot IS 'The slot of the player.';
COMMENT ON COLUMN minute_actions.minute IS '0 is from 0:00 to 0:59. The last one is cut short.';
COMMENT ON COLUMN minute_actions.actions IS 'Selections and unit commands, as in players.apm.';
COMMENT ON COLUMN minute_actions.switches IS 'Orders aimed more than a screen away from the one before. NULL if an older Comsat read the game.';

CREATE TABLE report_hotkeys (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    key TINYINT NOT NULL,
    assigns INTEGER NOT NULL,
    recalls INTEGER NOT NULL,
    first_frame INTEGER NOT NULL,
    makes VARCHAR
);
COMMENT ON TABLE report_hotkeys IS 'Internal. The rows behind hotkeys.';

CREATE VIEW hotkeys AS
SELECT p.game_id, p.name AS player, h.* EXCLUDE (report_id)
FROM report_hotkeys h JOIN players p ON p.game_id = h.report_id AND p.slot = h.slot;
COMMENT ON VIEW hotkeys IS 'Each control group that a player set.';
COMMENT ON COLUMN hotkeys.game_id IS 'The game.';
COMMENT ON COLUMN hotkeys.player IS 'The name of the player.';
COMMENT ON COLUMN hotkeys.slot IS 'The slot of the player.';
COMMENT ON COLUMN hotkeys.key IS 'From 0 to 9.';
COMMENT ON COLUMN hotkeys.assigns IS 'How often it was set or added to.';
COMMENT ON COLUMN hotkeys.recalls IS 'How often it was selected.';
COMMENT ON COLUMN hotkeys.first_frame IS 'When it was first set.';
COMMENT ON COLUMN hotkeys.makes IS 'What was most often ordered through it, as in BWAPI; NULL if it mostly sent units about.';

CREATE TABLE report_alliances (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    ally_slot TINYINT NOT NULL,
    frame INTEGER NOT NULL,
    end_frame INTEGER
);
COMMENT ON TABLE report_alliances IS 'Internal. The rows behind alliances.';

CREATE VIEW alliances AS
SELECT p.game_id, p.name AS player, a.slot, ally.name AS ally, a.ally_slot, a.frame, a.end_frame
FROM report_alliances a
JOIN players p ON p.game_id = a.report_id AND p.slot = a.slot
JOIN players ally ON ally.game_id = a.report_id AND ally.slot = a.ally_slot;
COMMENT ON VIEW alliances IS 'Each stretch in which a player had another set as an ally, in games of three or more. The other may not have done so.';
COMMENT ON COLUMN alliances.game_id IS 'The game.';
COMMENT ON COLUMN alliances.player IS 'Who set it.';
COMMENT ON COLUMN alliances.slot IS 'Their slot.';
COMMENT ON COLUMN alliances.ally IS 'Whom they allied.';
COMMENT ON COLUMN alliances.ally_slot IS 'The slot of the ally.';
COMMENT ON COLUMN alliances.frame IS 'When; 0 for a team of the lobby.';
COMMENT ON COLUMN alliances.end_frame IS 'When they broke it, if they did.';

CREATE TABLE report_armies (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    name VARCHAR NOT NULL,
    counts SMALLINT[] NOT NULL
);
COMMENT ON TABLE report_armies IS 'Internal. The rows behind army_mix, with a count for every 30 seconds.';

CREATE TABLE items AS
SELECT * REPLACE (level::TINYINT AS level)
FROM (VALUES
    ('unit', 0, 1, 'Terran_Marine', 'Marine', 'Terran', 50, 0, 360, 2, 'Terran_Barracks'),
    ('unit', 1, 1, 'Terran_Ghost', 'Ghost', 'Terran', 25, 75, 750, 2, 'Terran_Barracks'),
    ('unit', 2, 1, 'Terran_Vulture', 'Vulture', 'Terran', 75, 0, 450, 4, 'Terran_Factory'),
    ('unit', 3, 1, 'Terran_Goliath', 'Goliath', 'Terran', 100, 50, 600, 4, 'Terran_Factory'),
    ('unit', 5, 1, 'Terran_Siege_Tank_Tank_Mode', 'Siege Tank', 'Terran', 150, 100, 750, 4, 'Terran_Factory'),
    ('unit', 7, 1, 'Terran_SCV', 'SCV', 'Terran', 50, 0, 300, 2, 'Terran_Command_Center'),
    ('unit', 8, 1, 'Terran_Wraith', 'Wraith', 'Terran', 150, 100, 900, 4, 'Terran_Starport'),
    ('unit', 9, 1, 'Terran_Science_Vessel', 'Science Vessel', 'Terran', 100, 225, 1200, 4, 'Terran_Starport'),
    ('unit', 11, 1, 'Terran_Dropship', 'Dropship', 'Terran', 100, 100, 750, 4, 'Terran_Starport'),
    ('unit', 12, 1, 'Terran_Battlecruiser', 'Battlecruiser', 'Terran', 400, 300, 2000, 12, 'Terran_Starport'),
    ('unit', 14, 1, 'Terran_Nuclear_Missile', 'Nuclear Missile', 'Terran', 200, 200, 1500, 16, 'Terran_Nuclear_Silo'),
    ('unit', 32, 1, 'Terran_Firebat', 'Firebat', 'Terran', 50, 25, 360, 2, 'Terran_Barracks'),
    ('unit', 34, 1, 'Terran_Medic', 'Medic', 'Terran', 50, 25, 450, 2, 'Terran_Barracks'),
    ('unit', 37, 1, 'Zerg_Zergling', 'Zergling', 'Zerg', 50, 0, 420, 1, 'Zerg_Larva'),
    ('unit', 38, 1, 'Zerg_Hydralisk', 'Hydralisk', 'Zerg', 75, 25, 420, 2, 'Zerg_Larva'),
    ('unit', 39, 1, 'Zerg_Ultralisk', 'Ultralisk', 'Zerg', 200, 200, 900, 8, 'Zerg_Larva'),
    ('unit', 41, 1, 'Zerg_Drone', 'Drone', 'Zerg', 50, 0, 300, 2, 'Zerg_Larva'),
    ('unit', 42, 1, 'Zerg_Overlord', 'Overlord', 'Zerg', 100, 0, 600, 0, 'Zerg_Larva'),
    ('unit', 43, 1, 'Zerg_Mutalisk', 'Mutalisk', 'Zerg', 100, 100, 600, 4, 'Zerg_Larva'),
    ('unit', 44, 1, 'Zerg_Guardian', 'Guardian', 'Zerg', 50, 100, 600, 4, 'Zerg_Mutalisk'),
    ('unit', 45, 1, 'Zerg_Queen', 'Queen', 'Zerg', 100, 100, 750, 4, 'Zerg_Larva'),
    ('unit', 46, 1, 'Zerg_Defiler', 'Defiler', 'Zerg', 50, 150, 750, 4, 'Zerg_Larva'),
    ('unit', 47, 1, 'Zerg_Scourge', 'Scourge', 'Zerg', 25, 75, 450, 1, 'Zerg_Larva'),
    ('unit', 50, 1, 'Zerg_Infested_Terran', 'Infested Terran', 'Zerg', 100, 50, 600, 2, 'Zerg_Infested_Command_Center'),
    ('unit', 58, 1, 'Terran_Valkyrie', 'Valkyrie', 'Terran', 250, 125, 750, 6, 'Terran_Starport'),
    ('unit', 60, 1, 'Protoss_Corsair', 'Corsair', 'Protoss', 150, 100, 600, 4, 'Protoss_Stargate'),
    ('unit', 61, 1, 'Protoss_Dark_Templar', 'Dark Templar', 'Protoss', 125, 100, 750, 4, 'Protoss_Gateway'),
    ('unit', 62, 1, 'Zerg_Devourer', 'Devourer', 'Zerg', 150, 50, 600, 4, 'Zerg_Mutalisk'),
    ('unit', 63, 1, 'Protoss_Dark_Archon', 'Dark Archon', 'Protoss', 0, 0, 300, 8, 'Protoss_Dark_Templar'),
    ('unit', 64, 1, 'Protoss_Probe', 'Probe', 'Protoss', 50, 0, 300, 2, 'Protoss_Nexus'),
    ('unit', 65, 1, 'Protoss_Zealot', 'Zealot', 'Protoss', 100, 0, 600, 4, 'Protoss_Gateway'),
    ('unit', 66, 1, 'Protoss_Dragoon', 'Dragoon', 'Protoss', 125, 50, 750, 4, 'Protoss_Gateway'),
    ('unit', 67, 1, 'Protoss_High_Templar', 'High Templar', 'Protoss', 50, 150, 750, 4, 'Protoss_Gateway'),
    ('unit', 68, 1, 'Protoss_Archon', 'Archon', 'Protoss', 0, 0, 300, 8, 'Protoss_High_Templar'),
    ('unit', 69, 1, 'Protoss_Shuttle', 'Shuttle', 'Protoss', 200, 0, 900, 4, 'Protoss_Robotics_Facility'),
    ('unit', 70, 1, 'Protoss_Scout', 'Scout', 'Protoss', 275, 125, 1200, 6, 'Protoss_Stargate'),
    ('unit', 71, 1, 'Protoss_Arbiter', 'Arbiter', 'Protoss', 100, 350, 2400, 8, 'Protoss_Stargate'),
    ('unit', 72, 1, 'Protoss_Carrier', 'Carrier', 'Protoss', 350, 250, 2100, 12, 'Protoss_Stargate'),
    ('unit', 83, 1, 'Protoss_Reaver', 'Reaver', 'Protoss', 200, 100, 1050, 8, 'Protoss_Robotics_Facility'),
    ('unit', 84, 1, 'Protoss_Observer', 'Observer', 'Protoss', 25, 75, 600, 2, 'Protoss_Robotics_Facility'),
    ('unit', 103, 1, 'Zerg_Lurker', 'Lurker', 'Zerg', 50, 100, 600, 4, 'Zerg_Hydralisk'),
    ('building', 106, 1, 'Terran_Command_Center', 'Command Center', 'Terran', 400, 0, 1800, 0, 'Terran_SCV'),
    ('building', 107, 1, 'Terran_Comsat_Station', 'Comsat Station', 'Terran', 50, 50, 600, 0, 'Terran_Command_Center'),
    ('building', 108, 1, 'Terran_Nuclear_Silo', 'Nuclear Silo', 'Terran', 100, 100, 1200, 0, 'Terran_Command_Center'),
    ('building', 109, 1, 'Terran_Supply_Depot', 'Supply Depot', 'Terran', 100, 0, 600, 0, 'Terran_SCV'),
    ('building', 110, 1, 'Terran_Refinery', 'Refinery', 'Terran', 100, 0, 600, 0, 'Terran_SCV'),
    ('building', 111, 1, 'Terran_Barracks', 'Barracks', 'Terran', 150, 0, 1200, 0, 'Terran_SCV'),
    ('building', 112, 1, 'Terran_Academy', 'Academy', 'Terran', 150, 0, 1200, 0, 'Terran_SCV'),
    ('building', 113, 1, 'Terran_Factory', 'Factory', 'Terran', 200, 100, 1200, 0, 'Terran_SCV'),
    ('building', 114, 1, 'Terran_Starport', 'Starport', 'Terran', 150, 100, 1050, 0, 'Terran_SCV'),
    ('building', 115, 1, 'Terran_Control_Tower', 'Control Tower', 'Terran', 50, 50, 600, 0, 'Terran_Starport'),
    ('building', 116, 1, 'Terran_Science_Facility', 'Science Facility', 'Terran', 100, 150, 900, 0, 'Terran_SCV'),
    ('building', 117, 1, 'Terran_Covert_Ops', 'Covert Ops', 'Terran', 50, 50, 600, 0, 'Terran_Science_Facility'),
    ('building', 118, 1, 'Terran_Physics_Lab', 'Physics Lab', 'Terran', 50, 50, 600, 0, 'Terran_Science_Facility'),
    ('building', 120, 1, 'Terran_Machine_Shop', 'Machine Shop', 'Terran', 50, 50, 600, 0, 'Terran_Factory'),
    ('building', 122, 1, 'Terran_Engineering_Bay', 'Engineering Bay', 'Terran', 125, 0, 900, 0, 'Terran_SCV'),
    ('building', 123, 1, 'Terran_Armory', 'Armory', 'Terran', 100, 50, 1200, 0, 'Terran_SCV'),
    ('building', 124, 1, 'Terran_Missile_Turret', 'Missile Turret', 'Terran', 75, 0, 450, 0, 'Terran_SCV'),
    ('building', 125, 1, 'Terran_Bunker', 'Bunker', 'Terran', 100, 0, 450, 0, 'Terran_SCV'),
    ('building', 131, 1, 'Zerg_Hatchery', 'Hatchery', 'Zerg', 300, 0, 1800, 0, 'Zerg_Drone'),
    ('building', 132, 1, 'Zerg_Lair', 'Lair', 'Zerg', 150, 100, 1500, 0, 'Zerg_Hatchery'),
    ('building', 133, 1, 'Zerg_Hive', 'Hive', 'Zerg', 200, 150, 1800, 0, 'Zerg_Lair'),
    ('building', 134, 1, 'Zerg_Nydus_Canal', 'Nydus Canal', 'Zerg', 150, 0, 600, 0, 'Zerg_Drone'),
    ('building', 135, 1, 'Zerg_Hydralisk_Den', 'Hydralisk Den', 'Zerg', 100, 50, 600, 0, 'Zerg_Drone'),
    ('building', 136, 1, 'Zerg_Defiler_Mound', 'Defiler Mound', 'Zerg', 100, 100, 900, 0, 'Zerg_Drone'),
    ('building', 137, 1, 'Zerg_Greater_Spire', 'Greater Spire', 'Zerg', 100, 150, 1800, 0, 'Zerg_Spire'),
    ('building', 138, 1, 'Zerg_Queens_Nest', 'Queen''s Nest', 'Zerg', 150, 100, 900, 0, 'Zerg_Drone'),
    ('building', 139, 1, 'Zerg_Evolution_Chamber', 'Evolution Chamber', 'Zerg', 75, 0, 600, 0, 'Zerg_Drone'),
    ('building', 140, 1, 'Zerg_Ultralisk_Cavern', 'Ultralisk Cavern', 'Zerg', 150, 200, 1200, 0, 'Zerg_Drone'),
    ('building', 141, 1, 'Zerg_Spire', 'Spire', 'Zerg', 200, 150, 1800, 0, 'Zerg_Drone'),
    ('building', 142, 1, 'Zerg_Spawning_Pool', 'Spawning Pool', 'Zerg', 200, 0, 1200, 0, 'Zerg_Drone'),
    ('building', 143, 1, 'Zerg_Creep_Colony', 'Creep Colony', 'Zerg', 75, 0, 300, 0, 'Zerg_Drone'),
    ('building', 144, 1, 'Zerg_Spore_Colony', 'Spore Colony', 'Zerg', 50, 0, 300, 0, 'Zerg_Creep_Colony'),
    ('building', 146, 1, 'Zerg_Sunken_Colony', 'Sunken Colony', 'Zerg', 50, 0, 300, 0, 'Zerg_Creep_Colony'),
    ('building', 149, 1, 'Zerg_Extractor', 'Extractor', 'Zerg', 50, 0, 600, 0, 'Zerg_Drone'),
    ('building', 154, 1, 'Protoss_Nexus', 'Nexus', 'Protoss', 400, 0, 1800, 0, 'Protoss_Probe'),
    ('building', 155, 1, 'Protoss_Robotics_Facility', 'Robotics Facility', 'Protoss', 200, 200, 1200, 0, 'Protoss_Probe'),
    ('building', 156, 1, 'Protoss_Pylon', 'Pylon', 'Protoss', 100, 0, 450, 0, 'Protoss_Probe'),
    ('building', 157, 1, 'Protoss_Assimilator', 'Assimilator', 'Protoss', 100, 0, 600, 0, 'Protoss_Probe'),
    ('building', 159, 1, 'Protoss_Observatory', 'Observatory', 'Protoss', 50, 100, 450, 0, 'Protoss_Probe'),
    ('building', 160, 1, 'Protoss_Gateway', 'Gateway', 'Protoss', 150, 0, 900, 0, 'Protoss_Probe'),
    ('building', 162, 1, 'Protoss_Photon_Cannon', 'Photon Cannon', 'Protoss', 150, 0, 750, 0, 'Protoss_Probe'),
    ('building', 163, 1, 'Protoss_Citadel_of_Adun', 'Citadel of Adun', 'Protoss', 150, 100, 900, 0, 'Protoss_Probe'),
    ('building', 164, 1, 'Protoss_Cybernetics_Core', 'Cybernetics Core', 'Protoss', 200, 0, 900, 0, 'Protoss_Probe'),
    ('building', 165, 1, 'Protoss_Templar_Archives', 'Templar Archives', 'Protoss', 150, 200, 900, 0, 'Protoss_Probe'),
    ('building', 166, 1, 'Protoss_Forge', 'Forge', 'Protoss', 150, 0, 600, 0, 'Protoss_Probe'),
    ('building', 167, 1, 'Protoss_Stargate', 'Stargate', 'Protoss', 150, 150, 1050, 0, 'Protoss_Probe'),
    ('building', 169, 1, 'Protoss_Fleet_Beacon', 'Fleet Beacon', 'Protoss', 300, 200, 900, 0, 'Protoss_Probe'),
    ('building', 170, 1, 'Protoss_Arbiter_Tribunal', 'Arbiter Tribunal', 'Protoss', 200, 150, 900, 0, 'Protoss_Probe'),
    ('building', 171, 1, 'Protoss_Robotics_Support_Bay', 'Robotics Support Bay', 'Protoss', 150, 100, 450, 0, 'Protoss_Probe'),
    ('building', 172, 1, 'Protoss_Shield_Battery', 'Shield Battery', 'Protoss', 100, 0, 450, 0, 'Protoss_Probe'),
    ('tech', 0, 1, 'Stim_Packs', 'Stim Packs', 'Terran', 100, 100, 1200, 0, 'Terran_Academy'),
    ('tech', 1, 1, 'Lockdown', 'Lockdown', 'Terran', 200, 200, 1500, 0, 'Terran_Covert_Ops'),
    ('tech', 2, 1, 'EMP_Shockwave', 'EMP Shockwave', 'Terran', 200, 200, 1800, 0, 'Terran_Science_Facility'),
    ('tech', 3, 1, 'Spider_Mines', 'Spider Mines', 'Terran', 100, 100, 1200, 0, 'Terran_Machine_Shop'),
    ('tech', 5, 1, 'Tank_Siege_Mode', 'Siege Mode', 'Terran', 150, 150, 1200, 0, 'Terran_Machine_Shop'),
    ('tech', 7, 1, 'Irradiate', 'Irradiate', 'Terran', 200, 200, 1200, 0, 'Terran_Science_Facility'),
    ('tech', 8, 1, 'Yamato_Gun', 'Yamato Gun', 'Terran', 100, 100, 1800, 0, 'Terran_Physics_Lab'),
    ('tech', 9, 1, 'Cloaking_Field', 'Cloaking Field', 'Terran', 150, 150, 1500, 0, 'Terran_Control_Tower'),
    ('tech', 10, 1, 'Personnel_Cloaking', 'Personnel Cloaking', 'Terran', 100, 100, 1200, 0, 'Terran_Covert_Ops'),
    ('tech', 11, 1, 'Burrowing', 'Burrow', 'Zerg', 100, 100, 1200, 0, 'Zerg_Hatchery'),
    ('tech', 13, 1, 'Spawn_Broodlings', 'Spawn Broodlings', 'Zerg', 100, 100, 1200, 0, 'Zerg_Queens_Nest'),
    ('tech', 15, 1, 'Plague', 'Plague', 'Zerg', 200, 200, 1500, 0, 'Zerg_Defiler_Mound'),
    ('tech', 16, 1, 'Consume', 'Consume', 'Zerg', 100, 100, 1500, 0, 'Zerg_Defiler_Mound'),
    ('tech', 17, 1, 'Ensnare', 'Ensnare', 'Zerg', 100, 100, 1200, 0, 'Zerg_Queens_Nest'),
    ('tech', 19, 1, 'Psionic_Storm', 'Psionic Storm', 'Protoss', 200, 200, 1800, 0, 'Protoss_Templar_Archives'),
    ('tech', 20, 1, 'Hallucination', 'Hallucination', 'Protoss', 150, 150, 1200, 0, 'Protoss_Templar_Archives'),
    ('tech', 21, 1, 'Recall', 'Recall', 'Protoss', 150, 150, 1800, 0, 'Protoss_Arbiter_Tribunal'),
    ('tech', 22, 1, 'Stasis_Field', 'Stasis Field', 'Protoss', 150, 150, 1500, 0, 'Protoss_Arbiter_Tribunal'),
    ('tech', 24, 1, 'Restoration', 'Restoration', 'Terran', 100, 100, 1200, 0, 'Terran_Academy'),
    ('tech', 25, 1, 'Disruption_Web', 'Disruption Web', 'Protoss', 200, 200, 1200, 0, 'Protoss_Fleet_Beacon'),
    ('tech', 27, 1, 'Mind_Control', 'Mind Control', 'Protoss', 200, 200, 1800, 0, 'Protoss_Templar_Archives'),
    ('tech', 30, 1, 'Optical_Flare', 'Optical Flare', 'Terran', 100, 100, 1800, 0, 'Terran_Academy'),
    ('tech', 31, 1, 'Maelstrom', 'Maelstrom', 'Protoss', 100, 100, 1500, 0, 'Protoss_Templar_Archives'),
    ('tech', 32, 1, 'Lurker_Aspect', 'Lurker Aspect', 'Zerg', 200, 200, 1800, 0, 'Zerg_Hydralisk_Den'),
    ('upgrade', 0, 1, 'Terran_Infantry_Armor', '+1 Infantry Armor', 'Terran', 100, 100, 4000, 0, 'Terran_Engineering_Bay'),
    ('upgrade', 0, 2, 'Terran_Infantry_Armor', '+2 Infantry Armor', 'Terran', 175, 175, 4480, 0, 'Terran_Engineering_Bay'),
    ('upgrade', 0, 3, 'Terran_Infantry_Armor', '+3 Infantry Armor', 'Terran', 250, 250, 4960, 0, 'Terran_Engineering_Bay'),
    ('upgrade', 1, 1, 'Terran_Vehicle_Plating', '+1 Vehicle Plating', 'Terran', 100, 100, 4000, 0, 'Terran_Armory'),
    ('upgrade', 1, 2, 'Terran_Vehicle_Plating', '+2 Vehicle Plating', 'Terran', 175, 175, 4480, 0, 'Terran_Armory'),
    ('upgrade', 1, 3, 'Terran_Vehicle_Plating', '+3 Vehicle Plating', 'Terran', 250, 250, 4960, 0, 'Terran_Armory'),
    ('upgrade', 2, 1, 'Terran_Ship_Plating', '+1 Ship Plating', 'Terran', 150, 150, 4000, 0, 'Terran_Armory'),
    ('upgrade', 2, 2, 'Terran_Ship_Plating', '+2 Ship Plating', 'Terran', 225, 225, 4480, 0, 'Terran_Armory'),
    ('upgrade', 2, 3, 'Terran_Ship_Plating', '+3 Ship Plating', 'Terran', 300, 300, 4960, 0, 'Terran_Armory'),
    ('upgrade', 3, 1, 'Zerg_Carapace', '+1 Carapace', 'Zerg', 150, 150, 4000, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 3, 2, 'Zerg_Carapace', '+2 Carapace', 'Zerg', 225, 225, 4480, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 3, 3, 'Zerg_Carapace', '+3 Carapace', 'Zerg', 300, 300, 4960, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 4, 1, 'Zerg_Flyer_Carapace', '+1 Flyer Carapace', 'Zerg', 150, 150, 4000, 0, 'Zerg_Spire'),
    ('upgrade', 4, 2, 'Zerg_Flyer_Carapace', '+2 Flyer Carapace', 'Zerg', 225, 225, 4480, 0, 'Zerg_Spire'),
    ('upgrade', 4, 3, 'Zerg_Flyer_Carapace', '+3 Flyer Carapace', 'Zerg', 300, 300, 4960, 0, 'Zerg_Spire'),
    ('upgrade', 5, 1, 'Protoss_Ground_Armor', '+1 Ground Armor', 'Protoss', 100, 100, 4000, 0, 'Protoss_Forge'),
    ('upgrade', 5, 2, 'Protoss_Ground_Armor', '+2 Ground Armor', 'Protoss', 175, 175, 4480, 0, 'Protoss_Forge'),
    ('upgrade', 5, 3, 'Protoss_Ground_Armor', '+3 Ground Armor', 'Protoss', 250, 250, 4960, 0, 'Protoss_Forge'),
    ('upgrade', 6, 1, 'Protoss_Air_Armor', '+1 Air Armor', 'Protoss', 150, 150, 4000, 0, 'Protoss_Cybernetics_Core'),
    ('upgrade', 6, 2, 'Protoss_Air_Armor', '+2 Air Armor', 'Protoss', 225, 225, 4480, 0, 'Protoss_Cybernetics_Core'),
    ('upgrade', 6, 3, 'Protoss_Air_Armor', '+3 Air Armor', 'Protoss', 300, 300, 4960, 0, 'Protoss_Cybernetics_Core'),
    ('upgrade', 7, 1, 'Terran_Infantry_Weapons', '+1 Infantry Weapons', 'Terran', 100, 100, 4000, 0, 'Terran_Engineering_Bay'),
    ('upgrade', 7, 2, 'Terran_Infantry_Weapons', '+2 Infantry Weapons', 'Terran', 175, 175, 4480, 0, 'Terran_Engineering_Bay'),
    ('upgrade', 7, 3, 'Terran_Infantry_Weapons', '+3 Infantry Weapons', 'Terran', 250, 250, 4960, 0, 'Terran_Engineering_Bay'),
    ('upgrade', 8, 1, 'Terran_Vehicle_Weapons', '+1 Vehicle Weapons', 'Terran', 100, 100, 4000, 0, 'Terran_Armory'),
    ('upgrade', 8, 2, 'Terran_Vehicle_Weapons', '+2 Vehicle Weapons', 'Terran', 175, 175, 4480, 0, 'Terran_Armory'),
    ('upgrade', 8, 3, 'Terran_Vehicle_Weapons', '+3 Vehicle Weapons', 'Terran', 250, 250, 4960, 0, 'Terran_Armory'),
    ('upgrade', 9, 1, 'Terran_Ship_Weapons', '+1 Ship Weapons', 'Terran', 100, 100, 4000, 0, 'Terran_Armory'),
    ('upgrade', 9, 2, 'Terran_Ship_Weapons', '+2 Ship Weapons', 'Terran', 150, 150, 4480, 0, 'Terran_Armory'),
    ('upgrade', 9, 3, 'Terran_Ship_Weapons', '+3 Ship Weapons', 'Terran', 200, 200, 4960, 0, 'Terran_Armory'),
    ('upgrade', 10, 1, 'Zerg_Melee_Attacks', '+1 Melee Attacks', 'Zerg', 100, 100, 4000, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 10, 2, 'Zerg_Melee_Attacks', '+2 Melee Attacks', 'Zerg', 150, 150, 4480, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 10, 3, 'Zerg_Melee_Attacks', '+3 Melee Attacks', 'Zerg', 200, 200, 4960, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 11, 1, 'Zerg_Missile_Attacks', '+1 Missile Attacks', 'Zerg', 100, 100, 4000, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 11, 2, 'Zerg_Missile_Attacks', '+2 Missile Attacks', 'Zerg', 150, 150, 4480, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 11, 3, 'Zerg_Missile_Attacks', '+3 Missile Attacks', 'Zerg', 200, 200, 4960, 0, 'Zerg_Evolution_Chamber'),
    ('upgrade', 12, 1, 'Zerg_Flyer_Attacks', '+1 Flyer Attacks', 'Zerg', 100, 100, 4000, 0, 'Zerg_Spire'),
    ('upgrade', 12, 2, 'Zerg_Flyer_Attacks', '+2 Flyer Attacks', 'Zerg', 175, 175, 4480, 0, 'Zerg_Spire'),
    ('upgrade', 12, 3, 'Zerg_Flyer_Attacks', '+3 Flyer Attacks', 'Zerg', 250, 250, 4960, 0, 'Zerg_Spire'),
    ('upgrade', 13, 1, 'Protoss_Ground_Weapons', '+1 Ground Weapons', 'Protoss', 100, 100, 4000, 0, 'Protoss_Forge'),
    ('upgrade', 13, 2, 'Protoss_Ground_Weapons', '+2 Ground Weapons', 'Protoss', 150, 150, 4480, 0, 'Protoss_Forge'),
    ('upgrade', 13, 3, 'Protoss_Ground_Weapons', '+3 Ground Weapons', 'Protoss', 200, 200, 4960, 0, 'Protoss_Forge'),
    ('upgrade', 14, 1, 'Protoss_Air_Weapons', '+1 Air Weapons', 'Protoss', 100, 100, 4000, 0, 'Protoss_Cybernetics_Core'),
    ('upgrade', 14, 2, 'Protoss_Air_Weapons', '+2 Air Weapons', 'Protoss', 175, 175, 4480, 0, 'Protoss_Cybernetics_Core'),
    ('upgrade', 14, 3, 'Protoss_Air_Weapons', '+3 Air Weapons', 'Protoss', 250, 250, 4960, 0, 'Protoss_Cybernetics_Core'),
    ('upgrade', 15, 1, 'Protoss_Plasma_Shields', '+1 Plasma Shields', 'Protoss', 200, 200, 4000, 0, 'Protoss_Forge'),
    ('upgrade', 15, 2, 'Protoss_Plasma_Shields', '+2 Plasma Shields', 'Protoss', 300, 300, 4480, 0, 'Protoss_Forge'),
    ('upgrade', 15, 3, 'Protoss_Plasma_Shields', '+3 Plasma Shields', 'Protoss', 400, 400, 4960, 0, 'Protoss_Forge'),
    ('upgrade', 16, 1, 'U_238_Shells', 'Marine Range', 'Terran', 150, 150, 1500, 0, 'Terran_Academy'),
    ('upgrade', 17, 1, 'Ion_Thrusters', 'Vulture Speed', 'Terran', 100, 100, 1500, 0, 'Terran_Machine_Shop'),
    ('upgrade', 19, 1, 'Titan_Reactor', 'Vessel Energy', 'Terran', 150, 150, 2500, 0, 'Terran_Science_Facility'),
    ('upgrade', 20, 1, 'Ocular_Implants', 'Ocular Implants', 'Terran', 100, 100, 2500, 0, 'Terran_Covert_Ops'),
    ('upgrade', 21, 1, 'Moebius_Reactor', 'Moebius Reactor', 'Terran', 150, 150, 2500, 0, 'Terran_Covert_Ops'),
    ('upgrade', 22, 1, 'Apollo_Reactor', 'Apollo Reactor', 'Terran', 200, 200, 2500, 0, 'Terran_Control_Tower'),
    ('upgrade', 23, 1, 'Colossus_Reactor', 'Colossus Reactor', 'Terran', 150, 150, 2500, 0, 'Terran_Physics_Lab'),
    ('upgrade', 24, 1, 'Ventral_Sacs', 'Overlord Drop', 'Zerg', 200, 200, 2400, 0, 'Zerg_Lair'),
    ('upgrade', 25, 1, 'Antennae', 'Overlord Sight', 'Zerg', 150, 150, 2000, 0, 'Zerg_Lair'),
    ('upgrade', 26, 1, 'Pneumatized_Carapace', 'Overlord Speed', 'Zerg', 150, 150, 2000, 0, 'Zerg_Lair'),
    ('upgrade', 27, 1, 'Metabolic_Boost', 'Zergling Speed', 'Zerg', 100, 100, 1500, 0, 'Zerg_Spawning_Pool'),
    ('upgrade', 28, 1, 'Adrenal_Glands', 'Adrenal Glands', 'Zerg', 200, 200, 1500, 0, 'Zerg_Spawning_Pool'),
    ('upgrade', 29, 1, 'Muscular_Augments', 'Hydralisk Speed', 'Zerg', 150, 150, 1500, 0, 'Zerg_Hydralisk_Den'),
    ('upgrade', 30, 1, 'Grooved_Spines', 'Hydralisk Range', 'Zerg', 150, 150, 1500, 0, 'Zerg_Hydralisk_Den'),
    ('upgrade', 31, 1, 'Gamete_Meiosis', 'Gamete Meiosis', 'Zerg', 150, 150, 2500, 0, 'Zerg_Queens_Nest'),
    ('upgrade', 32, 1, 'Metasynaptic_Node', 'Defiler Energy', 'Zerg', 150, 150, 2500, 0, 'Zerg_Defiler_Mound'),
    ('upgrade', 33, 1, 'Singularity_Charge', 'Dragoon Range', 'Protoss', 150, 150, 2500, 0, 'Protoss_Cybernetics_Core'),
    ('upgrade', 34, 1, 'Leg_Enhancements', 'Zealot Speed', 'Protoss', 150, 150, 2000, 0, 'Protoss_Citadel_of_Adun'),
    ('upgrade', 35, 1, 'Scarab_Damage', 'Scarab Damage', 'Protoss', 200, 200, 2500, 0, 'Protoss_Robotics_Support_Bay'),
    ('upgrade', 36, 1, 'Reaver_Capacity', 'Reaver Capacity', 'Protoss', 200, 200, 2500, 0, 'Protoss_Robotics_Support_Bay'),
    ('upgrade', 37, 1, 'Gravitic_Drive', 'Shuttle Speed', 'Protoss', 200, 200, 2500, 0, 'Protoss_Robotics_Support_Bay'),
    ('upgrade', 38, 1, 'Sensor_Array', 'Observer Sight', 'Protoss', 150, 150, 2000, 0, 'Protoss_Observatory'),
    ('upgrade', 39, 1, 'Gravitic_Boosters', 'Observer Speed', 'Protoss', 150, 150, 2000, 0, 'Protoss_Observatory'),
    ('upgrade', 40, 1, 'Khaydarin_Amulet', 'Templar Energy', 'Protoss', 150, 150, 2500, 0, 'Protoss_Templar_Archives'),
    ('upgrade', 41, 1, 'Apial_Sensors', 'Apial Sensors', 'Protoss', 100, 100, 2500, 0, 'Protoss_Fleet_Beacon'),
    ('upgrade', 42, 1, 'Gravitic_Thrusters', 'Gravitic Thrusters', 'Protoss', 200, 200, 2500, 0, 'Protoss_Fleet_Beacon'),
    ('upgrade', 43, 1, 'Carrier_Capacity', 'Carrier Capacity', 'Protoss', 100, 100, 1500, 0, 'Protoss_Fleet_Beacon'),
    ('upgrade', 44, 1, 'Khaydarin_Core', 'Arbiter Energy', 'Protoss', 150, 150, 2500, 0, 'Protoss_Arbiter_Tribunal'),
    ('upgrade', 47, 1, 'Argus_Jewel', 'Argus Jewel', 'Protoss', 100, 100, 2500, 0, 'Protoss_Fleet_Beacon'),
    ('upgrade', 49, 1, 'Argus_Talisman', 'Argus Talisman', 'Protoss', 150, 150, 2500, 0, 'Protoss_Templar_Archives'),
    ('upgrade', 51, 1, 'Caduceus_Reactor', 'Medic Energy', 'Terran', 150, 150, 2500, 0, 'Terran_Academy'),
    ('upgrade', 52, 1, 'Chitinous_Plating', 'Ultralisk Armor', 'Zerg', 150, 150, 2000, 0, 'Zerg_Ultralisk_Cavern'),
    ('upgrade', 53, 1, 'Anabolic_Synthesis', 'Ultralisk Speed', 'Zerg', 200, 200, 2000, 0, 'Zerg_Ultralisk_Cavern'),
    ('upgrade', 54, 1, 'Charon_Boosters', 'Goliath Range', 'Terran', 100, 100, 2000, 0, 'Terran_Machine_Shop')
) AS facts(kind, id, level, name, label, race, minerals, gas, build_frames, supply_halves, made_by);
COMMENT ON TABLE items IS 'Everything that can be trained, built or researched. Join it by name and level.';
COMMENT ON COLUMN items.kind IS 'unit, building, tech or upgrade.';
COMMENT ON COLUMN items.id IS 'As in BWAPI. Units and buildings share one range, and the other kinds have their own.';
COMMENT ON COLUMN items.level IS 'Of an upgrade; 1 for everything else.';
COMMENT ON COLUMN items.name IS 'As in BWAPI.';
COMMENT ON COLUMN items.label IS 'As players call it.';
COMMENT ON COLUMN items.race IS 'Zerg, Terran or Protoss.';
COMMENT ON COLUMN items.minerals IS 'Its price. That of a Zergling or a Scourge buys the pair.';
COMMENT ON COLUMN items.gas IS 'Its price in gas.';
COMMENT ON COLUMN items.build_frames IS 'How long it takes.';
COMMENT ON COLUMN items.supply_halves IS 'Twice the supply that one takes on screen.';
COMMENT ON COLUMN items.made_by IS 'What makes it, as in BWAPI.';

CREATE VIEW army_mix AS
SELECT game_id, player, slot, name, ceil((sample - 1) * 30000 / 42)::INTEGER AS frame, units
FROM (
    SELECT
        p.game_id, p.name AS player, p.slot, a.name,
        generate_subscripts(a.counts, 1) AS sample, unnest(a.counts)::INTEGER AS units
    FROM report_armies a JOIN players p ON p.game_id = a.report_id AND p.slot = a.slot
);
COMMENT ON VIEW army_mix IS 'An estimate of how many of each kind of fighting unit a player had, every 30 seconds.';
COMMENT ON COLUMN army_mix.game_id IS 'The game.';
COMMENT ON COLUMN army_mix.player IS 'The name of the player.';
COMMENT ON COLUMN army_mix.slot IS 'The slot of the player.';
COMMENT ON COLUMN army_mix.name IS 'The unit, as in BWAPI.';
COMMENT ON COLUMN army_mix.frame IS 'When.';
COMMENT ON COLUMN army_mix.units IS 'How many were alive.';
