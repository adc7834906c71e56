SELECT t.*, m.tileset, m.minerals, m.geysers
FROM terrains t, maps m
WHERE t.terrain_id = $terrain_id AND m.map_id = $map_id
