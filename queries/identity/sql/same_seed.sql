SELECT game_id, lobby_key, checkpoints FROM reports WHERE seed = $seed AND format = 'replay'
