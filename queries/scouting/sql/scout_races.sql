-- How often each pair of races met in the opponent's duels, and with which plans in records.
SELECT
    race, opponent_race, player IS NOT DISTINCT FROM $player AS is_mine,
    if(has_build, NULL, plan) AS plan, count(*) AS games
-- include filtered_meetings
    AND opponent = $opponent
GROUP BY ALL
ORDER BY ALL
