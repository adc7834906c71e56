-- AIUR keeps each mood once for each size of map.
SELECT
    opponent, regexp_replace(strategy, ' \(\d players\)$', '') AS opening,
    sum(wins)::BIGINT AS wins, sum(losses)::BIGINT AS losses
FROM tallies
WHERE strategy <> '' AND player = $player
GROUP BY ALL
ORDER BY ALL
