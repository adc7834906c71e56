-- What happened in a game: fights, events and states, and what plays it back on its map.

CREATE TABLE report_stories (
    report_id VARCHAR NOT NULL,
    terrain_id VARCHAR NOT NULL,
    squads BLOB NOT NULL
);
COMMENT ON TABLE report_stories IS 'Internal. The replays that have a story, with their squads packed. One that an older Comsat read has none.';

CREATE TABLE report_tactics (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    scout_frame INTEGER,
    scout_back_frame INTEGER,
    move_out_frame INTEGER,
    steal_frame INTEGER,
    gas_frames INTEGER[]
);
COMMENT ON TABLE report_tactics IS 'Internal. What a book writes as commands. gas_frames are when the player went on gas and off it, in turn.';

-- A map_id says nothing of tiles, so a terrain has an id of its own, from its content.
CREATE TABLE terrains (
    terrain_id VARCHAR NOT NULL,
    is_known BOOLEAN NOT NULL,
    has_island_starts BOOLEAN NOT NULL,
    width_tiles INTEGER NOT NULL,
    height_tiles INTEGER NOT NULL,
    ground BLOB NOT NULL,
    bases STRUCT(
        name VARCHAR, kind VARCHAR, clock TINYINT, x INTEGER, y INTEGER, has_gas BOOLEAN,
        main_x INTEGER, main_y INTEGER
    )[] NOT NULL
);
COMMENT ON TABLE terrains IS 'Internal. The bases of each map, and its ground as a byte a tile, packed by zlib.';

-- A place such as "Bisu's natural" is stored as the replay spells its owner, and shown by the name
-- that they have now.
CREATE MACRO renamed_place(place, spelling, name) AS
coalesce(replace(place, spelling || '''s ', name || '''s '), place);

CREATE TABLE report_fights (
    report_id VARCHAR NOT NULL,
    fight INTEGER NOT NULL,
    frame INTEGER NOT NULL,
    end_frame INTEGER NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    place VARCHAR NOT NULL,
    place_owner VARCHAR,
    slot TINYINT NOT NULL,
    army_value INTEGER NOT NULL,
    lost_value INTEGER NOT NULL,
    lost_workers INTEGER NOT NULL,
    lost_buildings INTEGER NOT NULL
);
COMMENT ON TABLE report_fights IS 'Internal. The rows behind fights.';

CREATE VIEW fights AS
SELECT
    p.game_id, f.fight, f.frame, f.end_frame, f.x, f.y,
    renamed_place(f.place, n.spelling, n.name) AS place,
    p.name AS player, p.slot, f.army_value, f.lost_value, f.lost_workers, f.lost_buildings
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

CREATE TABLE report_events (
    report_id VARCHAR NOT NULL,
    event INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    frame INTEGER NOT NULL,
    slot TINYINT NOT NULL,
    target_slot TINYINT,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    place VARCHAR NOT NULL,
    place_owner VARCHAR,
    detail VARCHAR
);
COMMENT ON TABLE report_events IS 'Internal. The rows behind events.';

CREATE VIEW events AS
SELECT
    p.game_id, e.event, e.kind, e.frame, p.name AS player, p.slot, t.name AS target, e.target_slot,
    e.x, e.y, renamed_place(e.place, n.spelling, n.name) AS place, e.detail
FROM report_events e
JOIN players p ON p.game_id = e.report_id AND p.slot = e.slot
LEFT JOIN players t ON t.game_id = e.report_id AND t.slot = e.target_slot
LEFT JOIN (FROM names WHERE NOT loose) n ON n.spelling = e.place_owner;
COMMENT ON VIEW events IS 'What each player did that a commentator would mention. Inferred from the commands of a replay.';
COMMENT ON COLUMN events.game_id IS 'The game.';
COMMENT ON COLUMN events.event IS 'Its place among the events of the game, from 1.';
COMMENT ON COLUMN events.kind IS 'scout, expand, proxy, rush, move-out, attack, harass, drop, recall, nydus, nuke or spell.';
COMMENT ON COLUMN events.frame IS 'When.';
COMMENT ON COLUMN events.player IS 'Who did it.';
COMMENT ON COLUMN events.slot IS 'The slot of the player.';
COMMENT ON COLUMN events.target IS 'The player whom it was aimed at, if any.';
COMMENT ON COLUMN events.target_slot IS 'The slot of that player.';
COMMENT ON COLUMN events.x IS 'Where, in pixels from the left.';
COMMENT ON COLUMN events.y IS 'Where, in pixels from the top.';
COMMENT ON COLUMN events.place IS 'Where, in words, as in fights.';
COMMENT ON COLUMN events.detail IS 'The units, building or spell, in words.';

CREATE TABLE report_states (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    frame INTEGER NOT NULL,
    workers SMALLINT NOT NULL,
    army_value INTEGER NOT NULL,
    supply SMALLINT NOT NULL,
    supply_limit SMALLINT NOT NULL,
    bases TINYINT NOT NULL,
    mineral_income SMALLINT NOT NULL,
    gas_income SMALLINT NOT NULL,
    minerals INTEGER NOT NULL,
    gas INTEGER NOT NULL,
    tech_value INTEGER NOT NULL,
    tech VARCHAR,
    lost_value INTEGER NOT NULL,
    win_percent TINYINT
);
COMMENT ON TABLE report_states IS 'Internal. The rows behind states.';

-- Small integers would overflow in a user's arithmetic.
CREATE VIEW states AS
SELECT
    p.game_id, p.name AS player, p.slot, s.frame, s.workers::INTEGER AS workers, s.army_value,
    s.supply::INTEGER AS supply, s.supply_limit::INTEGER AS supply_limit, s.bases::INTEGER AS bases,
    s.mineral_income::INTEGER AS mineral_income, s.gas_income::INTEGER AS gas_income,
    s.minerals, s.gas, s.tech_value, s.tech, s.lost_value, s.win_percent / 100 AS win_probability
FROM report_states s
JOIN players p ON p.game_id = s.report_id AND p.slot = s.slot;
COMMENT ON VIEW states IS 'What each player had, every five seconds while they played. Estimated from the commands of a replay.';
COMMENT ON COLUMN states.game_id IS 'The game.';
COMMENT ON COLUMN states.player IS 'The name of the player.';
COMMENT ON COLUMN states.slot IS 'The slot of the player.';
COMMENT ON COLUMN states.frame IS 'When.';
COMMENT ON COLUMN states.workers IS 'How many were alive.';
COMMENT ON COLUMN states.army_value IS 'Of the living army, in minerals plus gas.';
COMMENT ON COLUMN states.supply IS 'Supply used, as on screen.';
COMMENT ON COLUMN states.supply_limit IS 'Supply provided, as on screen.';
COMMENT ON COLUMN states.bases IS 'How many bases they held.';
COMMENT ON COLUMN states.mineral_income IS 'Minerals mined a minute.';
COMMENT ON COLUMN states.gas_income IS 'Gas mined a minute.';
COMMENT ON COLUMN states.minerals IS 'In the bank.';
COMMENT ON COLUMN states.gas IS 'In the bank.';
COMMENT ON COLUMN states.tech_value IS 'Of the finished research and tech buildings, in minerals plus gas.';
COMMENT ON COLUMN states.tech IS 'The deepest of those buildings in the tech tree, as in BWAPI.';
COMMENT ON COLUMN states.lost_value IS 'All that they had lost so far, in minerals plus gas.';
COMMENT ON COLUMN states.win_probability IS 'From 0 to 1, by the game so far and never by its result; NULL if nothing is known of an enemy.';

CREATE TABLE report_buildings (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    name VARCHAR NOT NULL,
    x SMALLINT NOT NULL,
    y SMALLINT NOT NULL,
    frame INTEGER NOT NULL,
    complete_frame INTEGER,
    end_frame INTEGER,
    is_destroyed BOOLEAN NOT NULL
);
COMMENT ON TABLE report_buildings IS 'Internal. Each stay of a building in one place, for playing a game back.';
