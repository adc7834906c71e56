SELECT
    game_id, other_slot AS opponent_slot, race[1] || 'v' || other_race[1] AS matchup, opening, follow_up,
    other_player AS opponent, result
FROM (
    -- include books/book_builds
)
WHERE counts
ORDER BY ALL
