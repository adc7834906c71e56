-- A ladder's crosstable has totals too, with no strategy. They do not displace a bot's own.

CREATE OR REPLACE VIEW tallies AS
WITH named AS (
    SELECT
        t.* REPLACE (us.name AS player, them.name AS opponent),
        sum(t.wins + t.losses) OVER (PARTITION BY t.source_id, us.name, them.name) AS total
    FROM source_tallies t
    JOIN names us ON us.spelling = t.player AND us.loose
    JOIN names them ON them.spelling = t.opponent AND them.loose
)
SELECT player, opponent, strategy, wins, losses
FROM named
QUALIFY rank() OVER (PARTITION BY player, opponent, strategy = '' ORDER BY total DESC, source_id) = 1;
COMMENT ON VIEW tallies IS 'Running totals, from the copy of each file that counts the most games.';
COMMENT ON COLUMN tallies.player IS 'The bot that keeps the total, or one of a pair in a crosstable.';
COMMENT ON COLUMN tallies.opponent IS 'Its opponent.';
COMMENT ON COLUMN tallies.strategy IS 'As the bot names it. Empty for a total that names none, which may include the others.';
COMMENT ON COLUMN tallies.wins IS 'Of the player.';
COMMENT ON COLUMN tallies.losses IS 'Of the player.';

CREATE OR REPLACE VIEW tallied_games AS
WITH totals AS (
    SELECT
        player, opponent, strategy = '' AS is_overall, sum(wins) AS wins, sum(losses) AS losses,
        least(player, opponent) || chr(10) || greatest(player, opponent) AS pair
    FROM tallies
    GROUP BY ALL
), fullest AS (
    FROM totals
    WHERE NOT EXISTS (
        FROM reports r
        WHERE r.pair = totals.pair AND r.ending NOT IN ('never started', 'no report')
    )
    QUALIFY row_number() OVER (PARTITION BY pair ORDER BY wins + losses DESC, player, is_overall) = 1
)
FROM (
    SELECT player, opponent, 'win' AS result, wins AS games FROM fullest
    UNION ALL SELECT player, opponent, 'loss', losses FROM fullest
    UNION ALL SELECT opponent, player, 'loss', wins FROM fullest
    UNION ALL SELECT opponent, player, 'win', losses FROM fullest
)
WHERE games > 0;
COMMENT ON VIEW tallied_games IS 'Internal. The tallies of pairs of whom no single game is known.';

COMMENT ON COLUMN players.plan IS 'Proxy, Fast rush and so on: as the replay shows it, or else what recognised_plan means in those words.';
COMMENT ON COLUMN sources.path IS 'Where it lies, or last lay. Of several copies, the first by name. A member of an archive is ARCHIVE/MEMBER.';
COMMENT ON COLUMN sources.options IS 'The --as, --column, --dates and --encoding that it was read with, as JSON.';
