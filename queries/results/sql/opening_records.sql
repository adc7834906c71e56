-- One-on-one games, counted by the opening or the strategy, whose word that is, and the result.
SELECT
    if($by = 'strategy', strategy, opening) AS name,
    $by = 'opening' AND own_opening IS NOT NULL AS is_own_word,
    result, count(*) AS games
FROM (
    -- include filtered_meetings
)
WHERE duel AND name IS NOT NULL
    AND ($player IS NULL OR player = $player)
    AND ($opponent IS NULL OR opponent = $opponent)
GROUP BY ALL
