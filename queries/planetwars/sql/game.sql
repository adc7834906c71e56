SELECT g.*, r.playback FROM planetwars_games g JOIN planetwars_reports r ON r.source_id = g.game_id
WHERE g.game_id = $game_id
