WITH chosen AS MATERIALIZED (
    SELECT game_id, played_at, map, frames, ending, command_count
    -- include listed
    ORDER BY -- include game_order
    LIMIT $limit OFFSET $offset
), members AS (
    -- One sorted list costs far less than an ORDER BY in each aggregate.
    SELECT
        game_id,
        team,
        list_sort(list({
            slot: slot, name: name, race: coalesce(race[1], '?'), opening: coalesce(opening, '?')
        })) AS members,
        min(result) AS result,
        coalesce(bool_or(name = $player), false) AS ours
    FROM players SEMI JOIN chosen USING (game_id)
    GROUP BY game_id, team
), teams AS (
    SELECT
        * EXCLUDE (members),
        array_to_string([p.name FOR p IN members], ', ') AS names,
        array_to_string([p.race FOR p IN members], '') AS races,
        array_to_string([p.opening FOR p IN members], ', ') AS openings
    FROM members
), sides AS (
    SELECT
        game_id,
        list_sort(list({
            theirs: NOT ours, team: team, names: names, races: races, openings: openings
        })) AS sides,
        min(names) FILTER (result = 'win') AS winner,
        min(result) FILTER (ours) AS result
    FROM teams
    GROUP BY game_id
)
SELECT
    game_id, played_at, map, frames,
    -- In the order of the players' names.
    nullif(array_to_string([t.races FOR t IN sides], 'v'), '?v?') AS matchup,
    array_to_string([t.names FOR t IN sides], ' vs ') AS players,
    nullif(array_to_string([t.openings FOR t IN sides], ' vs '), '? vs ?') AS openings,
    winner, result, ending, command_count IS NOT NULL AS has_replay
FROM chosen
LEFT JOIN sides USING (game_id)
ORDER BY -- include game_order
