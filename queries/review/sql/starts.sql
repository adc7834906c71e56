-- Where each side of these meetings started: by the clock, or by a bot's own number for the base.
WITH mains AS (
    SELECT terrain_id, base.main_x, base.main_y, base.clock || ' o''clock' AS place
    FROM terrains, unnest(bases) AS each(base)
    WHERE base.kind = 'main' AND base.clock > 0
), replayed AS (
    SELECT met.meeting, p.slot = met.own_slot AS is_own, mains.place, 0 AS rank
    FROM met
    JOIN report_stories s ON s.report_id = met.game_id
    JOIN players p ON p.game_id = met.game_id
    JOIN mains ON (mains.terrain_id, mains.main_x, mains.main_y) = (s.terrain_id, p.start_x, p.start_y)
), recorded AS (
    SELECT
        met.meeting, (n.name = met.player) = (side = 'own') AS is_own,
        coalesce(
            (r.details ->> (side || '_clock')) || ' o''clock',
            r.format || ' base ' || (r.details ->> (side || '_base'))
        ) AS place,
        1 + r.rank AS rank
    FROM met
    JOIN (FROM reports WHERE has_writer AND leads AND details IS NOT NULL) r USING (game_id)
    JOIN report_players writer ON writer.report_id = r.report_id AND writer.slot = 0
    JOIN names n ON n.spelling = writer.name AND n.loose = writer.loose
    CROSS JOIN (VALUES ('own'), ('enemy')) AS sides(side)
)
SELECT
    meeting,
    arg_min(place, rank) FILTER (is_own) AS own_start,
    arg_min(place, rank) FILTER (NOT is_own) AS their_start
FROM (FROM replayed UNION ALL FROM recorded)
GROUP BY meeting
