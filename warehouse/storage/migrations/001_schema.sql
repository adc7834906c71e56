-- A source is a file. A report is what one source says of one game. A game merges its reports.
-- There are no key constraints: their indexes would slow bulk loads and swell the file.

CREATE TABLE comsat_schema (version INTEGER NOT NULL);
COMMENT ON TABLE comsat_schema IS 'Internal. The format version of this warehouse.';

CREATE TABLE settings (name VARCHAR NOT NULL, value VARCHAR NOT NULL);
COMMENT ON TABLE settings IS 'Internal. What ingest remembers, such as the text of the opening rules.';

CREATE TABLE sources (
    source_id VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    format VARCHAR,
    status VARCHAR NOT NULL,
    message VARCHAR,
    sha256 VARCHAR,
    analysis_version INTEGER NOT NULL,
    has_commands BOOLEAN NOT NULL,
    options VARCHAR
);
COMMENT ON TABLE sources IS 'Every file that was read or tried, once for each distinct content.';
COMMENT ON COLUMN sources.source_id IS 'Derived from the content.';
COMMENT ON COLUMN sources.path IS 'Where it was last seen. A member of an archive is ARCHIVE/MEMBER.';
COMMENT ON COLUMN sources.format IS 'replay, Steamhammer, Tournament Manager, table and so on; NULL if it could not be read.';
COMMENT ON COLUMN sources.options IS 'The --as, --column and --dates that it was read with, as JSON.';
COMMENT ON COLUMN sources.status IS 'ok, damaged (part of it is lost or in doubt) or failed.';
COMMENT ON COLUMN sources.message IS 'Why it failed, or the warnings from reading it.';
COMMENT ON COLUMN sources.sha256 IS 'Of the content, in hexadecimal; NULL if it could not be opened.';
COMMENT ON COLUMN sources.analysis_version IS 'Of the rows derived from it. Ingest renews older ones.';
COMMENT ON COLUMN sources.has_commands IS 'Whether it was ingested with --commands.';

CREATE TABLE source_paths (
    path VARCHAR NOT NULL,
    file BLOB NOT NULL,
    size_bytes BIGINT,
    modified_ns BIGINT,
    source_id VARCHAR NOT NULL
);
COMMENT ON TABLE source_paths IS 'Internal. What each path held, so that unchanged files are not read again.';

CREATE TABLE former_paths (path VARCHAR NOT NULL, source_id VARCHAR NOT NULL);
COMMENT ON TABLE former_paths IS 'Internal. What a path held before it was overwritten, as LastReplay.rep is.';

CREATE TABLE skipped_files (path VARCHAR NOT NULL, message VARCHAR NOT NULL);
COMMENT ON TABLE skipped_files IS 'Internal. Files of no known format that were met in a folder.';

CREATE TABLE reports (
    report_id VARCHAR NOT NULL,
    source_id VARCHAR NOT NULL,
    game_id VARCHAR NOT NULL,
    format VARCHAR NOT NULL,
    identity VARCHAR NOT NULL,
    pair VARCHAR,
    line INTEGER,
    position INTEGER NOT NULL DEFAULT 0,
    has_writer BOOLEAN NOT NULL DEFAULT false,
    rolling BOOLEAN NOT NULL DEFAULT false,
    partial BOOLEAN NOT NULL DEFAULT false,
    rank INTEGER NOT NULL DEFAULT 0,
    leads BOOLEAN NOT NULL DEFAULT true,
    ambiguous BOOLEAN NOT NULL DEFAULT false,
    link VARCHAR,
    map_key VARCHAR,
    details VARCHAR,
    lobby_key VARCHAR,
    checkpoints BLOB,
    played_at TIMESTAMP,
    map VARCHAR,
    map_id VARCHAR,
    frames INTEGER,
    matchup VARCHAR,
    game_type VARCHAR,
    title VARCHAR,
    seed UINTEGER,
    command_count INTEGER,
    ending VARCHAR NOT NULL,
    evidence VARCHAR NOT NULL,
    evidence_weight INTEGER NOT NULL
);
COMMENT ON TABLE reports IS 'Internal. What each source claims about a game.';

CREATE TABLE report_players (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    name VARCHAR NOT NULL,
    loose BOOLEAN NOT NULL DEFAULT false,
    raw_name BLOB,
    race VARCHAR,
    team TINYINT,
    observer BOOLEAN NOT NULL,
    computer BOOLEAN NOT NULL,
    result VARCHAR,
    fault VARCHAR,
    apm INTEGER,
    eapm INTEGER,
    left_frame INTEGER,
    start_x INTEGER,
    start_y INTEGER,
    opening VARCHAR,
    opening_why VARCHAR,
    follow_up VARCHAR,
    follow_up_why VARCHAR,
    plan VARCHAR,
    plan_why VARCHAR,
    predicted_plan VARCHAR,
    own_opening VARCHAR,
    score BIGINT,
    has_build BOOLEAN DEFAULT false,
    refinery_frame INTEGER,
    refinery_complete_frame INTEGER,
    spent_frame INTEGER,
    spent_on VARCHAR,
    steal_ordered_frame INTEGER,
    steal_built_frame INTEGER,
    steal_lost_frame INTEGER
);
COMMENT ON TABLE report_players IS 'Internal. What each source claims about a participant.';

CREATE TABLE report_steps (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    step INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    level TINYINT NOT NULL,
    frame INTEGER NOT NULL,
    supply SMALLINT,
    complete_frame INTEGER,
    ordered_frame INTEGER,
    cancel_frame INTEGER,
    confidence DOUBLE NOT NULL,
    supply_sure BOOLEAN NOT NULL,
    place VARCHAR,
    tile_x SMALLINT,
    tile_y SMALLINT
);
COMMENT ON TABLE report_steps IS 'Internal. The rows behind build_steps.';

CREATE TABLE report_orders (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    sequence INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    level TINYINT NOT NULL,
    frame INTEGER NOT NULL,
    verdict VARCHAR NOT NULL,
    reason VARCHAR NOT NULL,
    started_count TINYINT NOT NULL,
    start_frame INTEGER
);
COMMENT ON TABLE report_orders IS 'Internal. The rows behind orders.';

CREATE TABLE report_chat (
    report_id VARCHAR NOT NULL,
    frame INTEGER NOT NULL,
    slot SMALLINT NOT NULL,
    text VARCHAR NOT NULL
);
COMMENT ON TABLE report_chat IS 'Internal. The rows behind chat.';

CREATE TABLE report_commands (
    report_id VARCHAR NOT NULL,
    sequence INTEGER NOT NULL,
    frame INTEGER NOT NULL,
    slot TINYINT,
    command VARCHAR NOT NULL,
    x INTEGER,
    y INTEGER,
    target_tag UINTEGER,
    unit_type INTEGER,
    value UINTEGER,
    modifier UTINYINT,
    tags UINTEGER[]
);
COMMENT ON TABLE report_commands IS 'Internal. The rows behind commands.';

CREATE TABLE game_rows (
    game_id VARCHAR NOT NULL,
    played_at TIMESTAMP,
    map VARCHAR,
    map_title VARCHAR,
    map_key VARCHAR,
    map_id VARCHAR,
    frames INTEGER,
    matchup VARCHAR,
    duel BOOLEAN NOT NULL,
    game_type VARCHAR,
    title VARCHAR,
    command_count INTEGER,
    ending VARCHAR NOT NULL,
    evidence VARCHAR NOT NULL,
    -- What spares the commonest questions a join with players. The two sides are those of a duel.
    planned BOOLEAN NOT NULL,
    one_name VARCHAR,
    one_race VARCHAR,
    one_result VARCHAR,
    one_fault VARCHAR,
    other_name VARCHAR,
    other_race VARCHAR,
    other_result VARCHAR,
    other_fault VARCHAR
);
COMMENT ON TABLE game_rows IS 'Internal. The rows behind games.';

CREATE VIEW games AS
SELECT
    game_id, played_at, map, map_title, map_key, map_id, frames, matchup, duel, game_type, title,
    command_count, ending, evidence
FROM game_rows;
COMMENT ON VIEW games IS 'Each game once, however many sources tell of it.';
COMMENT ON COLUMN games.game_id IS 'The source_id of its longest replay, or else the id of its best record.';
COMMENT ON COLUMN games.played_at IS 'When it began, in UTC where the source has a zone. Some records have only the end.';
COMMENT ON COLUMN games.map IS 'The one name of the map, without version, tags or file ending.';
COMMENT ON COLUMN games.map_title IS 'The map as the replay or record names it.';
COMMENT ON COLUMN games.map_key IS 'The same for all spellings of the map.';
COMMENT ON COLUMN games.map_id IS 'Its row in maps.';
COMMENT ON COLUMN games.frames IS 'Its length. A frame is 42 ms.';
COMMENT ON COLUMN games.matchup IS 'Races by team, in alphabetical order: PvZ, PTvZZ.';
COMMENT ON COLUMN games.duel IS 'Whether it had exactly two players.';
COMMENT ON COLUMN games.game_type IS 'As set in the lobby: Melee, Top vs Bottom, Use Map Settings and so on.';
COMMENT ON COLUMN games.title IS 'The name of the lobby.';
COMMENT ON COLUMN games.command_count IS 'Commands of every kind in its longest replay.';
COMMENT ON COLUMN games.ending IS 'played out, frame limit, crash, time-out, disconnect, never started, no report or unknown.';
COMMENT ON COLUMN games.evidence IS 'Why the result is what it is, as a sentence.';

CREATE TABLE players (
    game_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    name VARCHAR NOT NULL,
    race VARCHAR,
    team TINYINT NOT NULL,
    computer BOOLEAN NOT NULL,
    result VARCHAR NOT NULL,
    fault VARCHAR,
    apm INTEGER,
    eapm INTEGER,
    left_frame INTEGER,
    start_x INTEGER,
    start_y INTEGER,
    opening VARCHAR,
    opening_why VARCHAR,
    follow_up VARCHAR,
    follow_up_why VARCHAR,
    plan VARCHAR,
    plan_why VARCHAR,
    recognised_plan VARCHAR,
    predicted_plan VARCHAR,
    own_opening VARCHAR,
    score BIGINT,
    has_build BOOLEAN NOT NULL,
    steps_id VARCHAR NOT NULL,
    steps_slot TINYINT NOT NULL
);
COMMENT ON TABLE players IS 'Each player of each game. Observers are left out.';
COMMENT ON COLUMN players.game_id IS 'The game.';
COMMENT ON COLUMN players.slot IS 'Tells the players of a game apart; names can repeat.';
COMMENT ON COLUMN players.name IS 'As spelt in the game, or the name that an alias gives.';
COMMENT ON COLUMN players.race IS 'Zerg, Terran or Protoss, as played. A replay does not record Random.';
COMMENT ON COLUMN players.team IS 'Inferred, and numbered from 1. Opponents have different teams.';
COMMENT ON COLUMN players.computer IS 'Whether it is the built-in AI. A BWAPI bot is not.';
COMMENT ON COLUMN players.result IS 'win, loss, draw or unknown. See games.evidence.';
COMMENT ON COLUMN players.fault IS 'crash, time-out, or both with a comma between. A replay records neither.';
COMMENT ON COLUMN players.apm IS 'Selections and unit commands a minute, up to the last of them.';
COMMENT ON COLUMN players.eapm IS 'The same without repeats and spam.';
COMMENT ON COLUMN players.left_frame IS 'When the player was seen to leave.';
COMMENT ON COLUMN players.start_x IS 'Centre of the start location, in pixels from the left.';
COMMENT ON COLUMN players.start_y IS 'Centre of the start location, in pixels from the top.';
COMMENT ON COLUMN players.opening IS 'own_opening if there is one, and else the name that the rules give.';
COMMENT ON COLUMN players.opening_why IS 'The facts that made its rule fit.';
COMMENT ON COLUMN players.follow_up IS 'The name of what came after the opening; NULL if it has none.';
COMMENT ON COLUMN players.follow_up_why IS 'The facts that made its rule fit.';
COMMENT ON COLUMN players.plan IS 'Proxy, Fast rush and so on: as the replay shows it, or else recognised_plan.';
COMMENT ON COLUMN players.plan_why IS 'The evidence for it.';
COMMENT ON COLUMN players.recognised_plan IS 'The plan that the opponent recognised, by its record.';
COMMENT ON COLUMN players.has_build IS 'Whether a replay or a log tells what the player built.';
COMMENT ON COLUMN players.predicted_plan IS 'The plan that the opponent expected before the game.';
COMMENT ON COLUMN players.own_opening IS 'The opening as the record of the player names it.';
COMMENT ON COLUMN players.score IS 'As the tournament counts it.';
COMMENT ON COLUMN players.steps_id IS 'Internal. The report that gives the build steps.';
COMMENT ON COLUMN players.steps_slot IS 'Internal. The slot in that report.';

CREATE TABLE maps (
    map_id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    width_tiles INTEGER NOT NULL,
    height_tiles INTEGER NOT NULL,
    tileset VARCHAR,
    starts STRUCT(x INTEGER, y INTEGER)[] NOT NULL,
    minerals STRUCT(x INTEGER, y INTEGER, amount BIGINT)[] NOT NULL,
    geysers STRUCT(x INTEGER, y INTEGER, amount BIGINT)[] NOT NULL
);
COMMENT ON TABLE maps IS 'Each version of each map.';
COMMENT ON COLUMN maps.map_id IS 'Derived from the name and the layout.';
COMMENT ON COLUMN maps.name IS 'Without colour codes.';
COMMENT ON COLUMN maps.width_tiles IS 'A tile is 32 pixels.';
COMMENT ON COLUMN maps.height_tiles IS 'A tile is 32 pixels.';
COMMENT ON COLUMN maps.tileset IS 'Badlands, Jungle and so on.';
COMMENT ON COLUMN maps.starts IS 'Centres of the start locations, in pixels.';
COMMENT ON COLUMN maps.minerals IS 'Centres of the mineral fields, in pixels, and what they hold.';
COMMENT ON COLUMN maps.geysers IS 'Centres of the geysers, in pixels, and what they hold.';

CREATE VIEW build_steps AS
SELECT p.game_id, p.name AS player, p.slot, s.* EXCLUDE (report_id, slot)
FROM report_steps s
JOIN players p ON p.steps_id = s.report_id AND p.steps_slot = s.slot;
COMMENT ON VIEW build_steps IS 'What each player started. Inferred from a replay, or logged by sc-docker.';
COMMENT ON COLUMN build_steps.game_id IS 'The game.';
COMMENT ON COLUMN build_steps.player IS 'The name of the player.';
COMMENT ON COLUMN build_steps.slot IS 'The slot of the player.';
COMMENT ON COLUMN build_steps.step IS 'Its place in the build order, from 1.';
COMMENT ON COLUMN build_steps.kind IS 'unit, building, tech or upgrade. A pair of Zerglings is one step.';
COMMENT ON COLUMN build_steps.name IS 'As in BWAPI.';
COMMENT ON COLUMN build_steps.level IS 'Of an upgrade; 1 for everything else.';
COMMENT ON COLUMN build_steps.frame IS 'When it started.';
COMMENT ON COLUMN build_steps.supply IS 'Supply used just before, as on screen.';
COMMENT ON COLUMN build_steps.complete_frame IS 'When it was due to be usable; NULL if cancelled.';
COMMENT ON COLUMN build_steps.ordered_frame IS 'When it was ordered, before any walk or wait in a queue; NULL if logged.';
COMMENT ON COLUMN build_steps.cancel_frame IS 'When it was cancelled, if it was.';
COMMENT ON COLUMN build_steps.confidence IS 'The estimated chance that it started within five seconds of frame.';
COMMENT ON COLUMN build_steps.supply_sure IS 'False once units may have died, after which supply is an estimate.';
COMMENT ON COLUMN build_steps.place IS 'For a building that a worker placed: home, natural, expansion, proxy or afield.';
COMMENT ON COLUMN build_steps.tile_x IS 'The left tile of such a building.';
COMMENT ON COLUMN build_steps.tile_y IS 'The top tile of such a building.';

CREATE VIEW orders AS
SELECT p.game_id, p.name AS player, o.* EXCLUDE (report_id)
FROM report_orders o
JOIN players p ON p.game_id = o.report_id AND p.slot = o.slot;
COMMENT ON VIEW orders IS 'Every command to make something, with the inferred verdict on it.';
COMMENT ON COLUMN orders.game_id IS 'The game.';
COMMENT ON COLUMN orders.player IS 'The name of the player.';
COMMENT ON COLUMN orders.slot IS 'The slot of the player.';
COMMENT ON COLUMN orders.sequence IS 'Its place among the orders of the player, from 1.';
COMMENT ON COLUMN orders.kind IS 'unit, building, tech or upgrade.';
COMMENT ON COLUMN orders.name IS 'As in BWAPI.';
COMMENT ON COLUMN orders.level IS 'Of an upgrade; 1 for everything else.';
COMMENT ON COLUMN orders.frame IS 'When it was given.';
COMMENT ON COLUMN orders.verdict IS 'started, or why not: no minerals, repeated, called away and so on.';
COMMENT ON COLUMN orders.reason IS 'The verdict as a sentence.';
COMMENT ON COLUMN orders.started_count IS 'How many things it started. One morph can make several eggs.';
COMMENT ON COLUMN orders.start_frame IS 'When they started.';

CREATE VIEW chat AS
SELECT r.game_id, c.frame, p.name AS player, c.text
FROM report_chat c
JOIN reports r USING (report_id)
LEFT JOIN report_players p USING (report_id, slot)
-- Each copy of a game holds what its saver heard, so a line can be in several.
QUALIFY c.report_id = min(c.report_id) OVER (PARTITION BY r.game_id, c.frame, c.slot, c.text);
COMMENT ON VIEW chat IS 'What was said, in any copy of the game. Replays hold chat from patch 1.16 on.';
COMMENT ON COLUMN chat.game_id IS 'The game.';
COMMENT ON COLUMN chat.frame IS 'When it was said.';
COMMENT ON COLUMN chat.player IS 'The speaker; NULL for an observer without a slot.';
COMMENT ON COLUMN chat.text IS 'Without colour codes.';

CREATE VIEW commands AS
SELECT g.game_id, p.name AS player, c.* EXCLUDE (report_id)
FROM report_commands c
JOIN games g ON g.game_id = c.report_id
LEFT JOIN report_players p USING (report_id, slot);
COMMENT ON VIEW commands IS 'Every command of the games that were ingested with --commands.';
COMMENT ON COLUMN commands.game_id IS 'The game.';
COMMENT ON COLUMN commands.player IS 'The sender; NULL for an observer without a slot.';
COMMENT ON COLUMN commands.sequence IS 'Its place in the replay, from 0.';
COMMENT ON COLUMN commands.frame IS 'When it was given.';
COMMENT ON COLUMN commands.slot IS 'The slot of the sender.';
COMMENT ON COLUMN commands.command IS 'select, right click, train, build and so on.';
COMMENT ON COLUMN commands.x IS 'In pixels; for build, the left tile.';
COMMENT ON COLUMN commands.y IS 'In pixels; for build, the top tile.';
COMMENT ON COLUMN commands.target_tag IS 'The unit aimed at.';
COMMENT ON COLUMN commands.unit_type IS 'The BWAPI id of the type made or aimed at.';
COMMENT ON COLUMN commands.value IS 'The order id, tech, upgrade, group, queue position or bit mask.';
COMMENT ON COLUMN commands.modifier IS 'Non-zero if queued. For a control group: 0 assign, 1 recall, 2 add.';
COMMENT ON COLUMN commands.tags IS 'The units that a selection command lists.';

-- Bots' records and tournaments' results.

CREATE TABLE aliases (spelling VARCHAR NOT NULL, name VARCHAR NOT NULL);
COMMENT ON TABLE aliases IS 'Internal. What comsat alias was told.';

CREATE TABLE names (spelling VARCHAR NOT NULL, loose BOOLEAN NOT NULL, name VARCHAR NOT NULL);
COMMENT ON TABLE names IS 'Internal. The player that each spelling stands for.';

CREATE TABLE map_names (map_key VARCHAR NOT NULL, name VARCHAR NOT NULL);
COMMENT ON TABLE map_names IS 'Internal. The one name of each map.';

CREATE TABLE report_timings (
    report_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    event VARCHAR NOT NULL,
    name VARCHAR,
    frame INTEGER NOT NULL,
    seen BOOLEAN NOT NULL
);
COMMENT ON TABLE report_timings IS 'Internal. The rows behind timings.';

CREATE TABLE source_tallies (
    source_id VARCHAR NOT NULL,
    player VARCHAR NOT NULL,
    opponent VARCHAR NOT NULL,
    strategy VARCHAR NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL
);
COMMENT ON TABLE source_tallies IS 'Internal. The rows behind tallies.';

CREATE VIEW records AS
SELECT r.game_id, r.format, n.name AS writer, s.path, r.line, r.details::JSON AS details
FROM reports r
JOIN sources s USING (source_id)
LEFT JOIN report_players p ON r.has_writer AND p.report_id = r.report_id AND p.slot = 0
LEFT JOIN names n ON n.spelling = p.name AND n.loose = p.loose
WHERE r.format <> 'replay' AND r.leads;
COMMENT ON VIEW records IS 'Each record or result line of a game, from the fullest copy of its file.';
COMMENT ON COLUMN records.game_id IS 'The game.';
COMMENT ON COLUMN records.format IS 'As in sources.';
COMMENT ON COLUMN records.writer IS 'The bot whose file it is; NULL for results.';
COMMENT ON COLUMN records.path IS 'The file.';
COMMENT ON COLUMN records.line IS 'Where in the file.';
COMMENT ON COLUMN records.details IS 'What the format has besides: base ids, battles, unknown skill lines.';

CREATE VIEW timings AS
SELECT r.game_id, n.name AS player, t.event, t.name, t.frame, t.seen, r.format
FROM report_timings t
JOIN reports r USING (report_id)
JOIN report_players p USING (report_id, slot)
JOIN names n ON n.spelling = p.name AND n.loose = p.loose
WHERE r.leads;
COMMENT ON VIEW timings IS 'The times in records. What never happened has no row.';
COMMENT ON COLUMN timings.game_id IS 'The game.';
COMMENT ON COLUMN timings.player IS 'Whom it is about.';
COMMENT ON COLUMN timings.event IS 'combat unit, gas spent, gas gathered, unit, completed, steal ordered and so on.';
COMMENT ON COLUMN timings.name IS 'The unit, research or base, where the event has one.';
COMMENT ON COLUMN timings.frame IS 'When.';
COMMENT ON COLUMN timings.seen IS 'True if frame is when the opponent noticed, and not when it happened.';
COMMENT ON COLUMN timings.format IS 'Whose record gives it.';

CREATE VIEW tallies AS
WITH named AS (
    SELECT
        t.* REPLACE (us.name AS player, them.name AS opponent),
        sum(t.wins + t.losses) OVER (PARTITION BY t.source_id) AS total
    FROM source_tallies t
    JOIN names us ON us.spelling = t.player AND us.loose
    JOIN names them ON them.spelling = t.opponent AND them.loose
)
SELECT player, opponent, strategy, wins, losses
FROM named
QUALIFY rank() OVER (PARTITION BY player, opponent ORDER BY total DESC, source_id) = 1;
COMMENT ON VIEW tallies IS 'Running totals, from the copy of each file that counts the most games.';
COMMENT ON COLUMN tallies.player IS 'The bot that keeps the total.';
COMMENT ON COLUMN tallies.opponent IS 'Its opponent.';
COMMENT ON COLUMN tallies.strategy IS 'As the bot names it.';
COMMENT ON COLUMN tallies.wins IS 'Of the player.';
COMMENT ON COLUMN tallies.losses IS 'Of the player.';

CREATE VIEW tallied_games AS
WITH totals AS (
    SELECT
        player, opponent, sum(wins) AS wins, sum(losses) AS losses,
        least(player, opponent) || chr(10) || greatest(player, opponent) AS pair
    FROM tallies
    GROUP BY ALL
), fullest AS (
    FROM totals
    WHERE NOT EXISTS (
        FROM reports r
        WHERE r.pair = totals.pair AND r.ending NOT IN ('never started', 'no report')
    )
    QUALIFY row_number() OVER (PARTITION BY pair ORDER BY wins + losses DESC, player) = 1
)
FROM (
    SELECT player, opponent, 'win' AS result, wins AS games FROM fullest
    UNION ALL SELECT player, opponent, 'loss', losses FROM fullest
    UNION ALL SELECT opponent, player, 'loss', wins FROM fullest
    UNION ALL SELECT opponent, player, 'win', losses FROM fullest
)
WHERE games > 0;
COMMENT ON VIEW tallied_games IS 'Internal. The tallies of pairs of whom no single game is known.';

-- Gas.

CREATE VIEW gas_timings AS
WITH recorded AS (
    SELECT
        r.game_id, n.name AS player,
        min(t.frame) FILTER (t.event = 'gas gathered') AS gathered_frame,
        min(t.frame) FILTER (t.event = 'gas spent') AS seen_spent_frame
    FROM reports r
    JOIN report_players p USING (report_id)
    JOIN names n ON n.spelling = p.name AND n.loose = p.loose
    LEFT JOIN report_timings t USING (report_id, slot)
    -- Older records, and those rewritten from them, have no base id and did not watch for gas.
    WHERE r.leads AND r.format = 'Steamhammer' AND contains(r.details, '"own_base"')
    GROUP BY ALL
)
SELECT
    p.game_id, p.name AS player, p.slot,
    b.refinery_frame, b.refinery_complete_frame, b.spent_frame, b.spent_on,
    r.gathered_frame, r.seen_spent_frame,
    CASE
        WHEN p.has_build THEN b.refinery_frame IS NULL AND b.spent_frame IS NULL
        ELSE r.gathered_frame IS NULL AND r.seen_spent_frame IS NULL
    END AS gasless
FROM players p
LEFT JOIN report_players b ON b.has_build AND b.report_id = p.steps_id AND b.slot = p.steps_slot
LEFT JOIN recorded r ON r.game_id = p.game_id AND r.player = p.name
WHERE p.has_build OR r.player IS NOT NULL;
COMMENT ON VIEW gas_timings IS 'Each player of whose gas a replay, a log or a record tells.';
COMMENT ON COLUMN gas_timings.game_id IS 'The game.';
COMMENT ON COLUMN gas_timings.player IS 'The name of the player.';
COMMENT ON COLUMN gas_timings.slot IS 'The slot of the player.';
COMMENT ON COLUMN gas_timings.refinery_frame IS 'When their first refinery started. Extractor tricks and steals do not count.';
COMMENT ON COLUMN gas_timings.refinery_complete_frame IS 'When it was due to be finished.';
COMMENT ON COLUMN gas_timings.spent_frame IS 'When the first thing that costs gas started.';
COMMENT ON COLUMN gas_timings.spent_on IS 'That thing, as in BWAPI.';
COMMENT ON COLUMN gas_timings.gathered_frame IS 'When their first gas came in, by their own record.';
COMMENT ON COLUMN gas_timings.seen_spent_frame IS 'When the opponent first saw something that costs gas, by its record.';
COMMENT ON COLUMN gas_timings.gasless IS 'Whether they took no gas. With only the record of the opponent: whether none was seen.';

CREATE VIEW gas_steals AS
WITH told AS (
    SELECT
        r.game_id, p.name, p.loose, 0 AS rank,
        min(t.frame) FILTER (t.event = 'steal ordered') AS ordered_frame,
        min(t.frame) FILTER (t.event = 'steal built') AS built_frame,
        min(t.frame) FILTER (t.event = 'steal lost') AS lost_frame,
        contains(r.details, '"stole": 1') AS built
    FROM reports r
    JOIN report_players p ON p.report_id = r.report_id AND p.slot = 0
    LEFT JOIN report_timings t ON t.report_id = r.report_id AND t.slot = 0
    WHERE r.leads AND r.format = 'Steamhammer' AND contains(r.details, '"stole"')
    GROUP BY ALL
    UNION ALL
    SELECT
        r.game_id, p.name, p.loose, 1,
        p.steal_ordered_frame, p.steal_built_frame, p.steal_lost_frame, p.steal_built_frame IS NOT NULL
    FROM reports r
    JOIN report_players p USING (report_id)
    WHERE r.report_id = r.game_id AND r.format = 'replay' AND p.has_build
)
SELECT
    game_id, n.name AS player,
    bool_or(built OR ordered_frame IS NOT NULL) AS tried,
    bool_or(built) AS built,
    arg_min(ordered_frame, rank) AS ordered_frame,
    arg_min(built_frame, rank) AS built_frame,
    arg_min(lost_frame, rank) AS lost_frame
FROM told
JOIN names n ON n.spelling = told.name AND n.loose = told.loose
GROUP BY game_id, n.name;
COMMENT ON VIEW gas_steals IS 'Each player of whom it is known whether they tried to steal gas.';
COMMENT ON COLUMN gas_steals.game_id IS 'The game.';
COMMENT ON COLUMN gas_steals.player IS 'The would-be thief.';
COMMENT ON COLUMN gas_steals.tried IS 'Whether a steal was ordered.';
COMMENT ON COLUMN gas_steals.built IS 'Whether the building went down.';
COMMENT ON COLUMN gas_steals.ordered_frame IS 'When it was ordered.';
COMMENT ON COLUMN gas_steals.built_frame IS 'When it started.';
COMMENT ON COLUMN gas_steals.lost_frame IS 'When it died. From a replay: when it was cancelled, or the victim built there.';
