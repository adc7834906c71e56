-- One-on-one games, counted by both openings, their plan and the result.
SELECT opening, opponent_opening, plan, result, count(*) AS games
FROM (
    -- include filtered_meetings
)
WHERE duel AND opening IS NOT NULL
    AND ($player IS NULL OR player = $player)
    AND ($opponent IS NULL OR opponent = $opponent)
GROUP BY ALL
ORDER BY ALL
