SELECT report_id AS of_game, squads FROM report_stories
WHERE report_id -- include these_games
