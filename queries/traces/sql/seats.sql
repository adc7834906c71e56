SELECT game_id, name, slot, race, start_x, start_y
FROM players WHERE game_id IN (SELECT game_id FROM met)
ORDER BY game_id, slot
