SELECT source_id AS game_id, path FROM sources WHERE source_id IN $game_ids
