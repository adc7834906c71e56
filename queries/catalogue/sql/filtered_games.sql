FROM game_rows
WHERE -- include filters
    -- if player race
    AND game_id IN (
        SELECT game_id FROM players
        WHERE ($player IS NULL OR name = $player) AND ($race IS NULL OR race[1] = $race)
    )
    -- end
    -- if opponent
    AND game_id IN (
        SELECT game_id FROM players them
        JOIN players me USING (game_id)
        WHERE them.name = $opponent AND them.team <> me.team
            AND ($player IS NULL OR me.name = $player) AND ($race IS NULL OR me.race[1] = $race)
    )
    -- end
