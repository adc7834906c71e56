SELECT slot FROM report_habits WHERE report_id = $game_id
