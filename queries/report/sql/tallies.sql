-- The running totals of each strategy that was played by the opponent, or against them.
SELECT
    player = $opponent AS is_theirs, player, strategy,
    sum(wins)::BIGINT AS wins, sum(losses)::BIGINT AS losses
FROM tallies
WHERE $unfiltered AND strategy <> '' AND $opponent IN (player, opponent)
    AND ($player IS NULL OR $player IN (player, opponent))
GROUP BY ALL
ORDER BY wins DESC, losses, player, strategy
