SELECT count(*) AS games, count(*) - count(played_at) AS undated
-- include catalogue/filtered_games
