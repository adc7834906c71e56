-- The records of two players against each third whom they met both before a time and from then on.
SELECT
    player,
    count(*) FILTER (played_at < $at) AS games_before,
    count(*) FILTER (played_at < $at AND result = 'win') AS wins_before,
    count(*) FILTER (played_at >= $at) AS games_after,
    count(*) FILTER (played_at >= $at AND result = 'win') AS wins_after
FROM meeting_rows
WHERE duel AND result IN ('win', 'loss') AND played_at BETWEEN $first AND $last
    AND player IN ($player, $opponent) AND opponent NOT IN ($player, $opponent)
GROUP BY player, opponent
HAVING games_before > 0 AND games_after > 0
