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
    JOIN report_firsts USING (report_id)
    GROUP BY map_id
    HAVING count(*) FILTER (name IN ('Terran_SCV', 'Protoss_Probe', 'Zerg_Drone')) >= 8
        AND count(*) FILTER (
            name IN ('Terran_Dropship', 'Protoss_Shuttle', 'Ventral_Sacs') AND start_frames[1] < 11430
        ) >= 0.7 * count(*) FILTER (name IN ('Terran_SCV', 'Protoss_Probe', 'Zerg_Drone'))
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
