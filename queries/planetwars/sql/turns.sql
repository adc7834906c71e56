SELECT game_id, turns FROM planetwars_games
