-- The maps whose builds do not carry over to others.
WITH replays AS NOT MATERIALIZED (
    SELECT report_id, map_id FROM reports WHERE map_id IS NOT NULL
), by_terrain AS (
    SELECT map_id FROM replays JOIN report_stories USING (report_id) JOIN terrains USING (terrain_id)
    WHERE has_island_starts
), by_play AS (
    -- Of eight players or more, seven in ten have begun a transport by 8:00.
    SELECT map_id
    FROM replays
    JOIN (
        SELECT report_id, count(*) AS players FROM report_players WHERE has_build GROUP BY report_id
    ) USING (report_id)
    LEFT JOIN (
        SELECT report_id, count(*) AS transports FROM report_firsts
        WHERE name IN ('Terran_Dropship', 'Protoss_Shuttle', 'Ventral_Sacs') AND start_frames[1] < 11430
        GROUP BY report_id
    ) USING (report_id)
    GROUP BY map_id
    HAVING sum(players) >= 8 AND sum(transports) >= 0.7 * sum(players)
), kinds AS (
    SELECT
        map_id,
        list_median([field.amount FOR field IN minerals]) AS amount,
        CASE
            WHEN amount > 10000 THEN 'money map'
            WHEN map_id IN (FROM by_terrain UNION FROM by_play) THEN 'island map'
            WHEN amount < 750 OR greatest(width_tiles, height_tiles) BETWEEN 1 AND 95 THEN 'odd map'
        END AS kind
    FROM maps
)
SELECT map_id, kind FROM kinds WHERE kind IS NOT NULL
