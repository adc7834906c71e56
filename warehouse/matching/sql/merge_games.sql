-- Rebuild games and players for the reports in `regrouped`, except games that stay as they are.
-- Nothing else writes game_rows, players or meeting_rows.
CREATE OR REPLACE TEMP TABLE regrouped AS
WITH moved AS (
    SELECT now.game_id, was.game_id AS old_game_id
    FROM regrouped now JOIN reports was USING (report_id)
    WHERE (now.game_id, now.rank, now.ambiguous) IS DISTINCT FROM (was.game_id, was.rank, was.ambiguous)
        OR report_id IN (FROM touched)
)
FROM regrouped
WHERE game_id IN (SELECT game_id FROM moved UNION ALL SELECT old_game_id FROM moved);

UPDATE reports SET game_id = r.game_id, rank = r.rank, leads = r.leads, ambiguous = r.ambiguous
FROM regrouped r
WHERE reports.report_id = r.report_id
    AND (reports.game_id, reports.rank, reports.leads, reports.ambiguous)
        <> (r.game_id, r.rank, r.leads, r.ambiguous);

-- A game has the id of one of its reports. Those that were removed are only in `touched`.
CREATE TEMP TABLE outdated AS SELECT report_id FROM regrouped UNION FROM touched;
DELETE FROM game_rows WHERE game_id IN (FROM outdated);
DELETE FROM players WHERE game_id IN (FROM outdated);
DELETE FROM meeting_rows WHERE game_id IN (FROM outdated);

CREATE TEMP TABLE game_reports AS
SELECT r.*, r.evidence_weight = max(r.evidence_weight) OVER (PARTITION BY r.game_id) AS best
FROM reports r JOIN regrouped g USING (report_id);

-- A seat tells apart two players of one name.
CREATE TEMP TABLE seats AS
SELECT
    r.game_id, r.rank, r.best, r.evidence_weight, r.format,
    p.* REPLACE (n.name AS name),
    row_number() OVER (PARTITION BY p.report_id, n.name ORDER BY p.slot) AS seat,
    r.format = 'sc-docker' AND (p.report_id, p.slot) IN (
        SELECT (report_id, slot) FROM report_steps WHERE ordered_frame IS NULL
    ) AS logged
FROM report_players p
JOIN game_reports r USING (report_id)
JOIN names n ON n.spelling = p.name AND n.loose = p.loose
WHERE NOT p.observer;

-- The best evidence decides. If equally good sources disagree, the result is unknown.
CREATE TEMP TABLE claims AS
SELECT
    game_id, name, seat,
    bool_or(min(result) FILTER (best) <> max(result) FILTER (best)) OVER (PARTITION BY game_id) AS disputed,
    min(result) FILTER (best) AS result,
    min(fault) FILTER (best) AS fault,
    arg_min(race, rank) AS race,
    arg_min(score, rank) AS score,
    arg_min(own_opening, rank) AS own_opening,
    arg_min(plan, rank) FILTER (format <> 'replay') AS recognised_plan,
    arg_min(predicted_plan, rank) AS predicted_plan,
    arg_min(report_id, rank) FILTER (logged) AS logged_id,
    arg_min(slot, rank) FILTER (logged) AS logged_slot
FROM seats
GROUP BY game_id, name, seat;

INSERT INTO players BY NAME
SELECT
    p.game_id, p.slot, p.name, p.team, p.computer, p.apm, p.eapm, p.left_frame, p.start_x, p.start_y,
    coalesce(p.race, c.race) AS race,
    if(c.disputed, 'unknown', coalesce(c.result, 'unknown')) AS result,
    c.fault, c.score, c.own_opening, c.recognised_plan, c.predicted_plan,
    if(p.plan_why IS NULL, meant.plan, p.plan) AS plan,
    CASE
        WHEN p.plan_why IS NOT NULL THEN p.plan_why
        WHEN meant.words = meant.plan THEN 'as the opponent recognised it'
        ELSE 'the opponent recognised it as ' || meant.words
    END AS plan_why,
    coalesce(steps.has_build, false) AS has_build,
    coalesce(c.own_opening, steps.opening) AS opening,
    if(c.own_opening IS NULL, steps.opening_why, 'as its own record names it') AS opening_why,
    steps.follow_up, steps.follow_up_why,
    if(steps.has_build, nullif(concat_ws(' into ', steps.opening, steps.follow_up), ''), NULL) AS strategy,
    steps.report_id AS steps_id,
    steps.slot AS steps_slot
FROM seats p
JOIN claims c USING (game_id, name, seat)
LEFT JOIN plan_words meant ON meant.words = c.recognised_plan
-- The engine's log outranks what is inferred from a replay.
JOIN seats steps
    ON steps.report_id = coalesce(c.logged_id, p.report_id) AND steps.slot = coalesce(c.logged_slot, p.slot)
WHERE p.report_id = p.game_id
ORDER BY p.game_id, p.slot;

INSERT INTO game_rows BY NAME
WITH facts AS (
    SELECT
        game_id,
        arg_min(played_at, rank) AS played_at,
        arg_min(map, rank) AS map_title,
        arg_min(map_key, rank) AS map_key,
        arg_min(frames, rank) AS frames,
        arg_min(ending, rank) FILTER (best) AS ending,
        arg_min(evidence, rank) FILTER (best) AS evidence
    FROM game_reports
    GROUP BY game_id
), sides AS (
    SELECT
        game_id, count(*) AS seats, count(race) AS races,
        min(race[1]) || 'v' || max(race[1]) AS matchup
    FROM players SEMI JOIN facts USING (game_id)
    GROUP BY game_id
), disputes AS (
    SELECT DISTINCT game_id, disputed FROM claims WHERE disputed
)
SELECT
    r.game_id, r.map_id, r.game_type, r.title, r.command_count,
    coalesce(r.played_at, f.played_at) AS played_at,
    coalesce(r.map, f.map_title) AS map_title,
    coalesce(r.map_key, f.map_key) AS map_key,
    m.name AS map,
    coalesce(r.frames, f.frames) AS frames,
    coalesce(r.matchup, if(s.races = 2, s.matchup, NULL)) AS matchup,
    coalesce(s.seats = 2, false) AS duel,
    if(d.disputed, 'unknown', f.ending) AS ending,
    if(d.disputed, 'Its sources disagree about the winner.', f.evidence) AS evidence
FROM game_reports r
JOIN facts f ON f.game_id = r.report_id
LEFT JOIN sides s ON s.game_id = r.report_id
LEFT JOIN disputes d ON d.game_id = r.report_id
LEFT JOIN map_names m ON m.map_key = coalesce(r.map_key, f.map_key)
ORDER BY r.game_id;

-- In this order, one player's games lie together.
INSERT INTO meeting_rows
FROM meeting_facts WHERE game_id IN (SELECT game_id FROM regrouped) ORDER BY opponent, player;

DROP TABLE outdated;
DROP TABLE game_reports;
DROP TABLE seats;
DROP TABLE claims;
