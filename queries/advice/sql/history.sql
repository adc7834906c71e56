-- One-on-one games, counted by all that advice goes by. `own` is whether a bot named the opening.
SELECT
    if($player IS NULL, NULL, opponent) AS opponent,
    race, opponent_race, opening, own_opening IS NOT NULL AS own, result, count(*) AS games
FROM (
    -- include filtered_meetings
)
WHERE if($player IS NULL, scouted, duel AND player = $player)
GROUP BY ALL
ORDER BY ALL
