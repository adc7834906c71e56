-- The newest games of each player and race, with how many there are in all.
WITH seats AS (
    SELECT p.name, p.race, p.game_id, p.slot, g.played_at
    FROM players p
    JOIN game_rows g USING (game_id)
    SEMI JOIN report_habits h ON h.report_id = p.game_id AND h.slot = p.slot
    SEMI JOIN (FROM sources WHERE analysis_version >= $version) s ON s.source_id = p.game_id
    WHERE g.command_count > 0 AND p.apm IS NOT NULL
    -- if left_out
    AND p.game_id NOT IN (SELECT unnest($left_out))
    -- end
), newest AS (
    SELECT
        *,
        count(*) OVER (PARTITION BY name, race) AS games,
        row_number() OVER (
            PARTITION BY name, race ORDER BY played_at DESC NULLS LAST, game_id, slot
        ) - 1 AS age
    FROM seats
    QUALIFY age < $most_games
)
SELECT n.name, n.race, n.games, n.age, h.habits
FROM newest n JOIN report_habits h ON h.report_id = n.game_id AND h.slot = n.slot
