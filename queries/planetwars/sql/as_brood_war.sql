-- Temporary tables hide those of Brood War, so that questions about results need no second form.
CREATE TEMP TABLE game_rows AS
FROM (FROM game_rows LIMIT 0)
UNION ALL BY NAME
SELECT
    game_id, played_at, map, map AS map_title, map AS map_key, ending, evidence,
    seats = 2 AS duel, 0 AS command_count
FROM planetwars_games
JOIN (SELECT game_id, count(*) AS seats FROM planetwars_players GROUP BY ALL) USING (game_id);

CREATE TEMP TABLE players AS
FROM (FROM players LIMIT 0)
UNION ALL BY NAME
SELECT game_id, slot, name, slot AS team, result, fault, false AS computer, false AS has_build
FROM planetwars_players;

CREATE TEMP TABLE reports AS
FROM (FROM reports LIMIT 0)
UNION ALL BY NAME
SELECT source_id AS report_id, source_id, game_id, 'Planet Wars' AS format FROM planetwars_copies;

CREATE TEMP TABLE meeting_rows AS FROM meeting_facts;
CREATE TEMP TABLE names AS SELECT DISTINCT name AS spelling, false AS loose, name FROM players;
CREATE TEMP TABLE map_names AS SELECT DISTINCT map_key, map AS name FROM game_rows;
CREATE TEMP TABLE tallied_games AS FROM tallied_games LIMIT 0;
