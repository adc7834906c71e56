SELECT frame, player, text FROM chat WHERE game_id = $game_id ORDER BY frame, player, text
