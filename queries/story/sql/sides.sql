SELECT
    game_id, slot, race, matchup,
    CASE result WHEN 'win' THEN true WHEN 'unknown' THEN NULL ELSE false END AS won
FROM players SEMI JOIN met USING (game_id, slot) JOIN games USING (game_id)
