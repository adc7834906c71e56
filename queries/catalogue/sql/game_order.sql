if($order = 'played_at', played_at, NULL), if($order = '-played_at', played_at, NULL) DESC NULLS LAST,
    if($order = 'frames', frames, NULL), if($order = '-frames', frames, NULL) DESC NULLS LAST,
    if($order = 'map', lower(map), NULL), if($order = '-map', lower(map), NULL) DESC NULLS LAST,
    game_id
