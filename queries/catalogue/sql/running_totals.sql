-- Each pair once, from the side that was asked about.
SELECT
    player, opponent,
    sum(t.games)::BIGINT AS games,
    sum(if(result = 'win', t.games, 0))::BIGINT AS wins,
    sum(if(result = 'loss', t.games, 0))::BIGINT AS losses
FROM tallied_games t
WHERE $unfiltered
    AND ($player IS NULL OR player = $player)
    AND ($opponent IS NULL OR opponent = $opponent)
    AND ($player IS NOT NULL OR $opponent IS NOT NULL OR player < opponent)
GROUP BY player, opponent
ORDER BY 3 DESC, player, opponent
