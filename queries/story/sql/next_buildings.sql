SELECT game_id, slot, name AS next_building, frame AS next_building_frame
FROM build_steps SEMI JOIN met USING (game_id, slot)
WHERE kind = 'building' AND cancel_frame IS NULL
ORDER BY frame, game_id, slot, step
