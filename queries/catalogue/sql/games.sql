WITH chosen AS MATERIALIZED (
    SELECT game_id, played_at, map, frames, ending, command_count
    -- include catalogue/filtered_games
    -- if found
    AND game_id IN (SELECT game_id FROM met)
    -- end
    -- if paged
    ORDER BY -- include catalogue/game_order
    LIMIT $limit OFFSET $offset
    -- end
), seats AS MATERIALIZED (
    SELECT
        game_id, team, slot, name, result,
        coalesce(race[1], '?') AS race,
        coalesce(if($by_strategy, strategy, NULL), opening, '?') AS opening,
        -- if found
        slot = own_slot OR
        -- end
        coalesce(name = $player, false) AS ours
    FROM players SEMI JOIN chosen USING (game_id)
    -- if found
    JOIN met USING (game_id)
    -- end
), duels AS MATERIALIZED (
    SELECT game_id FROM seats GROUP BY game_id HAVING count(*) = 2 AND min(team) < max(team)
), members AS (
    -- One sorted list costs far less than an ORDER BY in each aggregate.
    SELECT
        game_id,
        team,
        list_sort(list({slot: slot, name: name, race: race, opening: opening})) AS members,
        min(result) AS result,
        bool_or(ours) AS ours
    FROM seats ANTI JOIN duels USING (game_id)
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
), lineups AS (
    SELECT
        game_id,
        array_to_string([t.races FOR t IN sides], 'v') AS matchup,
        array_to_string([t.names FOR t IN sides], ' vs ') AS players,
        array_to_string([t.openings FOR t IN sides], ' vs ') AS openings,
        winner, result
    FROM sides
    -- The same for duels, without the lists, which cost five times as much.
    UNION ALL
    SELECT
        game_id,
        a.race || 'v' || b.race,
        a.name || ' vs ' || b.name,
        a.opening || ' vs ' || b.opening,
        least(if(a.result = 'win', a.name, NULL), if(b.result = 'win', b.name, NULL)),
        least(if(a.ours, a.result, NULL), if(b.ours, b.result, NULL))
    FROM seats a JOIN duels USING (game_id) JOIN seats b USING (game_id)
    WHERE if(a.ours = b.ours, a.team < b.team, a.ours)
)
SELECT
    game_id, played_at, map, frames,
    nullif(matchup, '?v?') AS matchup,  -- in the order of the players' names
    players,
    nullif(openings, '? vs ?') AS openings,
    winner, if($player IS NULL, NULL, result) AS result, ending, command_count IS NOT NULL AS has_replay
FROM chosen
LEFT JOIN lineups USING (game_id)
ORDER BY -- include catalogue/game_order
