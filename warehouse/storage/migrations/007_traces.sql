-- Bots' traces, and a second game. Planet Wars has tables of its own, so the two cannot mix.

ALTER TABLE sources ADD game VARCHAR;
COMMENT ON COLUMN sources.game IS 'broodwar or planetwars; NULL if it could not be read.';
UPDATE sources SET game = 'broodwar' WHERE format IS NOT NULL;

CREATE TABLE source_traces (
    source_id VARCHAR NOT NULL,
    race VARCHAR,
    start_x INTEGER,
    start_y INTEGER,
    last_frame INTEGER NOT NULL,
    has_sightings BOOLEAN NOT NULL,
    decision_count INTEGER NOT NULL,
    entries BLOB NOT NULL,
    decisions BLOB NOT NULL
);
COMMENT ON TABLE source_traces IS 'Internal. Each CherryVis trace, with its entries and its tree as Parquet.';

CREATE TABLE source_sightings (
    source_id VARCHAR NOT NULL,
    frame INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    unit INTEGER NOT NULL,
    is_doubtful BOOLEAN NOT NULL
);
COMMENT ON TABLE source_sightings IS 'Internal. Each enemy unit as a trace first saw it.';

CREATE VIEW beside_replays AS
WITH paths AS (
    SELECT source_id, replace(path, '\', '/') AS path, true AS is_there FROM source_paths
    UNION ALL SELECT source_id, replace(path, '\', '/'), false FROM former_paths
), folders AS (
    SELECT source_id, regexp_extract(path, '(?i)^(.*)\.cvis/[^/]*$', 1) AS path, is_there
    FROM paths SEMI JOIN (FROM sources WHERE format IN ('CherryVis', 'CherryVis trace')) USING (source_id)
)
SELECT f.source_id, f.path, r.report_id, r.game_id, r.frames, bool_or(f.is_there AND p.is_there) AS is_there
FROM folders f
JOIN paths p ON regexp_replace(p.path, '(?i)\.(gz|xz|bz2)$', '') = f.path
JOIN reports r ON r.report_id = p.source_id AND r.format = 'replay'
GROUP BY ALL;
COMMENT ON VIEW beside_replays IS 'Internal. The replays that a trace or its summary lies beside, or once lay.';

-- A path such as LastReplay.rep has held several games. Their lengths tell which goes with which.
CREATE VIEW game_traces AS
WITH nearest AS (
    SELECT b.game_id, b.source_id, b.is_there, abs(b.frames - t.last_frame) AS gap_frames
    FROM beside_replays b JOIN source_traces t USING (source_id)
    QUALIFY row_number() OVER (PARTITION BY source_id, b.path ORDER BY gap_frames, NOT b.is_there, b.report_id) = 1
)
SELECT game_id, source_id
FROM nearest
QUALIFY row_number() OVER (PARTITION BY game_id ORDER BY gap_frames, NOT is_there, source_id) = 1;
COMMENT ON VIEW game_traces IS 'Internal. The trace of each game that has one.';

CREATE TABLE planetwars_reports (
    source_id VARCHAR NOT NULL,
    playback_id VARCHAR NOT NULL,
    site_id VARCHAR,
    has_names BOOLEAN NOT NULL,
    played_at TIMESTAMP,
    map VARCHAR NOT NULL,
    turns INTEGER NOT NULL,
    ending VARCHAR NOT NULL,
    evidence VARCHAR NOT NULL,
    playback BLOB NOT NULL
);
COMMENT ON TABLE planetwars_reports IS 'Internal. What each source says of a game of Planet Wars.';

CREATE TABLE planetwars_report_players (
    source_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    name VARCHAR NOT NULL,
    result VARCHAR NOT NULL,
    fault VARCHAR,
    ships BIGINT NOT NULL
);
COMMENT ON TABLE planetwars_report_players IS 'Internal. The rows behind planetwars_players.';

CREATE TABLE planetwars_report_findings (
    source_id VARCHAR NOT NULL,
    slot TINYINT NOT NULL,
    kind VARCHAR NOT NULL,
    turn INTEGER NOT NULL,
    planet INTEGER NOT NULL,
    ships BIGINT NOT NULL,
    is_lapse BOOLEAN NOT NULL,
    words VARCHAR NOT NULL,
    payback_turns INTEGER,
    share DOUBLE
);
COMMENT ON TABLE planetwars_report_findings IS 'Internal. The rows behind planetwars_findings.';

-- Bots without chance play one map the same way every time, so the site's ids keep games apart.
CREATE VIEW planetwars_copies AS
WITH numbered AS (
    SELECT
        source_id, playback_id, has_names, site_id IS NULL AS is_bare,
        coalesce(site_id, min(site_id) OVER (PARTITION BY playback_id)) AS game_number
    FROM planetwars_reports
)
SELECT
    source_id,
    first(source_id) OVER (PARTITION BY playback_id, game_number ORDER BY is_bare, NOT has_names, source_id) AS game_id
FROM numbered;
COMMENT ON VIEW planetwars_copies IS 'Internal. The game that each source of Planet Wars tells of.';

CREATE VIEW planetwars_games AS
SELECT c.game_id, r.site_id, r.played_at, r.map, r.turns, r.ending, r.evidence
FROM planetwars_reports r JOIN planetwars_copies c USING (source_id)
WHERE c.game_id = source_id;
COMMENT ON VIEW planetwars_games IS 'Each game of Planet Wars once, however many sources tell of it.';
COMMENT ON COLUMN planetwars_games.game_id IS 'The source_id of the copy that tells most.';
COMMENT ON COLUMN planetwars_games.site_id IS 'Its number on the site of the contest.';
COMMENT ON COLUMN planetwars_games.played_at IS 'As the site gives it.';
COMMENT ON COLUMN planetwars_games.map IS 'By its number on the site, or else by a hash of its planets.';
COMMENT ON COLUMN planetwars_games.turns IS 'Its length.';
COMMENT ON COLUMN planetwars_games.ending IS 'played out, turn limit, crash or unknown. A crash is any forfeit.';
COMMENT ON COLUMN planetwars_games.evidence IS 'Why the result is what it is, as a sentence.';

CREATE VIEW planetwars_players AS
SELECT g.game_id, p.* EXCLUDE (source_id)
FROM planetwars_report_players p JOIN planetwars_games g ON g.game_id = p.source_id;
COMMENT ON VIEW planetwars_players IS 'Each player of each game of Planet Wars.';
COMMENT ON COLUMN planetwars_players.game_id IS 'The game.';
COMMENT ON COLUMN planetwars_players.slot IS 'Their number as an owner, from 1.';
COMMENT ON COLUMN planetwars_players.name IS 'From the site, or from the options of ingest, or else Player 1 and so on.';
COMMENT ON COLUMN planetwars_players.result IS 'win, loss, draw or unknown.';
COMMENT ON COLUMN planetwars_players.fault IS 'crash, if the engine dropped them.';
COMMENT ON COLUMN planetwars_players.ships IS 'At the end, on planets and in flight.';

CREATE VIEW planetwars_findings AS
SELECT
    p.game_id, p.name AS player, p.slot, f.kind, f.turn, f.planet, f.ships, f.is_lapse,
    f.payback_turns, f.share, p.name || ' ' || f.words AS finding
FROM planetwars_report_findings f JOIN planetwars_players p ON p.game_id = f.source_id AND p.slot = f.slot;
COMMENT ON VIEW planetwars_findings IS 'The review of each game of Planet Wars.';
COMMENT ON COLUMN planetwars_findings.game_id IS 'The game.';
COMMENT ON COLUMN planetwars_findings.player IS 'Whom it is about.';
COMMENT ON COLUMN planetwars_findings.slot IS 'Their number as an owner.';
COMMENT ON COLUMN planetwars_findings.kind IS 'expansion, home guard, savable loss, snipe, sniped, hopeless attack or idle ships.';
COMMENT ON COLUMN planetwars_findings.turn IS 'When, from 1.';
COMMENT ON COLUMN planetwars_findings.planet IS 'Where, from 0.';
COMMENT ON COLUMN planetwars_findings.ships IS 'The defenders, or the ships that were kept, lacking, sent, or idle on average.';
COMMENT ON COLUMN planetwars_findings.is_lapse IS 'Whether it counts against the player.';
COMMENT ON COLUMN planetwars_findings.payback_turns IS 'Of an expansion: the distance, plus the defenders over the growth.';
COMMENT ON COLUMN planetwars_findings.share IS 'Of idle ships: their share of all ships of the player.';
COMMENT ON COLUMN planetwars_findings.finding IS 'All that, as a sentence.';
