-- Each opening and follow-up of each one-on-one matchup, with its record and the games to pick from.
WITH played AS MATERIALIZED (
    -- include books/book_builds
), players AS (
    -- 1 for a player who wins half their games. Few games move it little.
    SELECT player, 2 * (count(*) FILTER (result = 'win') + 5) / (count(*) FILTER (result IN ('win', 'loss')) + 10) AS success
    FROM played
    GROUP BY player
), builds AS (
    -- A bot's speed says nothing of its skill.
    SELECT
        played.*, eapm, coalesce(eapm > 400, false) AS is_bot,
        success * if(eapm IS NULL OR is_bot, 0.25, greatest(least(eapm / 200, 1), 0.1)) AS strength
    FROM played
    JOIN players USING (player)
    LEFT JOIN (SELECT report_id AS steps_id, slot AS steps_slot, eapm FROM report_players WHERE has_build)
        USING (steps_id, steps_slot)
), records AS (
    -- A game that is known only from a record counts in the rate, but has no build.
    SELECT
        race, other_race, opening, follow_up,
        count(*) FILTER (counts) AS games,
        count(*) FILTER (counts AND result = 'win') AS wins,
        count(*) FILTER (counts AND result = 'loss') AS losses,
        count(*) FILTER (counts AND result = 'unknown') AS unknown,
        coalesce(sum(strength::DECIMAL(9, 4)) FILTER (counts AND result = 'win'), 0)::DOUBLE AS weighted_wins,
        coalesce(sum(strength::DECIMAL(9, 4)) FILTER (counts AND result <> 'unknown'), 0)::DOUBLE AS weighted_games
    FROM builds
    GROUP BY ALL
), built AS (
    SELECT
        *,
        least(end_frame, $until_frame) AS played_frames,
        game_id IN (SELECT source_id FROM sources WHERE status = 'ok') AS whole,
        coalesce(eapm < $usual_eapm, false) AS is_weak
    FROM builds
    WHERE has_build AND (has_replay OR follow_up IS NOT NULL) AND (result = 'win' OR NOT $wins_only)
        AND ($min_eapm = 0 OR eapm >= $min_eapm)
), offers AS (
    SELECT
        race, other_race, opening, follow_up,
        arg_min(
            {
                game_id: game_id, slot: slot, steps_id: steps_id, steps_slot: steps_slot, player: player,
                result: result, odd_map: odd_map, is_weak: is_weak, is_bot: is_bot,
                counts: counts, eapm: eapm, strength: strength,
                is_short: played_frames < least($until_frame, $fewest_frames)
            },
            (
                played_frames < least($until_frame, $fewest_frames), NOT counts, odd_map IS NOT NULL,
                result <> 'win', is_weak, is_bot, NOT whole, -played_frames, -strength, -epoch(played_at), game_id, slot
            ),
            $most_candidates
        ) AS candidates
    FROM built
    GROUP BY ALL
)
SELECT r.race[1] || 'v' || r.other_race[1] AS matchup, r.* EXCLUDE (other_race), coalesce(candidates, []) AS candidates
FROM records r
LEFT JOIN offers o ON (r.race, r.other_race, r.opening) = (o.race, o.other_race, o.opening)
    AND r.follow_up IS NOT DISTINCT FROM o.follow_up
ORDER BY matchup, r.opening, r.follow_up
