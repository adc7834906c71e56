-- Each named opening of each one-on-one matchup, with its record and the games to pick from.
WITH builds AS NOT MATERIALIZED (
    -- include books/book_builds
), records AS (
    -- A game that is known only from a record counts in the rate, but has no build.
    SELECT
        race, other_race, opening, follow_up,
        count(*) AS games,
        count(*) FILTER (result = 'win') AS wins,
        count(*) FILTER (result = 'loss') AS losses,
        count(*) FILTER (result = 'unknown') AS unknown
    FROM builds
    GROUP BY ALL
), built AS (
    SELECT
        *,
        least(end_frame, $until_frame) AS played_frames,
        game_id IN (SELECT source_id FROM sources WHERE status = 'ok') AS whole
    FROM builds
    WHERE has_build AND (has_replay OR follow_up IS NOT NULL) AND (result = 'win' OR NOT $wins_only)
), offers AS (
    SELECT
        race, other_race, opening, follow_up,
        arg_min(
            {game_id: game_id, slot: slot, steps_id: steps_id, steps_slot: steps_slot, player: player, won: result = 'win'},
            (NOT whole, -played_frames, -epoch(played_at), game_id, slot),
            $most_candidates
        ) AS candidates
    FROM built
    WHERE played_frames >= least($until_frame, $fewest_frames)
    GROUP BY ALL
)
SELECT r.race[1] || 'v' || r.other_race[1] AS matchup, r.* EXCLUDE (other_race), candidates
FROM records r
JOIN offers o ON (r.race, r.other_race, r.opening) = (o.race, o.other_race, o.opening)
    AND r.follow_up IS NOT DISTINCT FROM o.follow_up
ORDER BY matchup, r.opening, r.follow_up
