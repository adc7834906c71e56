-- if game_id
= $game_id
-- end
-- if game_ids
IN (SELECT unnest($game_ids))
-- end
