FROM build_steps WHERE game_id IN (SELECT game_id FROM met) AND kind IN ('unit', 'building')
ORDER BY game_id, slot, step
