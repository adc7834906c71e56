FROM states
WHERE game_id IN (
        SELECT game_id
        -- include catalogue/filtered_games
    )
    -- if player race
    AND (game_id, slot) IN (
        SELECT (game_id, slot) FROM players
        WHERE ($player IS NULL OR name = $player) AND ($race IS NULL OR race[1] = $race)
    )
    -- end
    -- if opponent
    AND player <> $opponent
    -- end
    -- Only the states on either side of a time that is asked for.
    AND (frame::BIGINT * $frame_ms + $near_ms) % $every_ms <= 2 * $near_ms
ORDER BY game_id, slot, frame
