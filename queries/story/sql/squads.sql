SELECT squads FROM report_stories WHERE report_id = $game_id
