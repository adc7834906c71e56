-- The builds of one-on-one games: a player's own, or else those with one of some strategies.
-- A row of `meeting_rows` says where the opponent's steps are, so the builder is its opponent.
SELECT
    game_id, played_at, opponent AS player, slot, player AS opponent, opponent_race AS race,
    opponent_race[1] || 'v' || coalesce(race[1], '?') AS matchup,
    opponent_result AS result, opponent_opening AS opening, opponent_strategy AS strategy,
    steps_id, steps_slot, coalesce(end_frame, 0) AS end_frame
FROM (
    FROM meeting_rows
    WHERE -- include filters
        AND duel AND has_build AND opponent_strategy IS NOT NULL
        AND ($race IS NULL OR opponent_race[1] = $race)
        AND ($player IS NULL OR opponent = $player)
        -- if strategies
        AND list_contains($strategies, opponent_strategy)
        -- end
)
