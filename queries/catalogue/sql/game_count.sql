SELECT count(*)
-- include catalogue/filtered_games
