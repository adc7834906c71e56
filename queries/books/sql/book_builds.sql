-- A meeting has the build of the opponent.
WITH played AS (
    SELECT
        game_id, played_at, slot, own_slot AS other_slot, steps_id, steps_slot, has_build, has_replay, end_frame,
        opponent AS player, m.player AS other_player, opponent_race AS race, race AS other_race,
        opponent_result AS result, opponent_opening AS opening, opponent_follow_up AS follow_up,
        -- Whoever names a map wants its builds.
        if($map IS NULL, odd.kind, NULL) AS odd_map
    FROM meeting_rows m
    LEFT JOIN (
        -- include books/odd_maps
    ) odd USING (map_id)
    WHERE -- include filters
        AND duel AND opponent_race IS NOT NULL AND opponent_opening IS NOT NULL AND m.race IS NOT NULL
        AND ($own_race IS NULL OR opponent_race = $own_race)
        AND ($race IS NULL OR opponent_race[1] = $race)
        AND ($player IS NULL OR opponent = $player)
        AND ($opponent IS NULL OR m.player = $opponent)
), ordinary AS (
    SELECT DISTINCT race, other_race, opening, true AS is_known FROM played WHERE odd_map IS NULL
)
-- An opening's record is from ordinary maps if it was played on any. A money map's games never count.
SELECT
    played.*,
    odd_map IS NULL OR (odd_map <> 'money map' AND ($wide OR is_known IS NULL)) AS counts
FROM played LEFT JOIN ordinary USING (race, other_race, opening)
