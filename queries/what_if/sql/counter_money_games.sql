-- Those of these games that were on a money map.
SELECT game_id
FROM game_rows
JOIN (
    -- include books/odd_maps
) USING (map_id)
WHERE kind = 'money map' AND game_id IN (SELECT game_id FROM met)
