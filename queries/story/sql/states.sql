WITH chosen AS (
    SELECT game_id, slot FROM players me
    WHERE game_id IN (
            SELECT game_id
            -- include catalogue/filtered_games
        )
        AND ($player IS NULL OR name = $player)
        AND ($race IS NULL OR race[1] = $race)
        -- if opponent
        AND EXISTS (
            FROM players them
            WHERE them.game_id = me.game_id AND them.name = $opponent AND them.team <> me.team
        )
        -- end
)
FROM states SEMI JOIN chosen USING (game_id, slot)
-- Only the states on either side of a time that is asked for.
WHERE (frame::BIGINT * $frame_ms + $near_ms) % $every_ms <= 2 * $near_ms
ORDER BY game_id, slot, frame
