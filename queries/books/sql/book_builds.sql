-- A meeting has the build of the opponent.
SELECT
    game_id, played_at, slot, own_slot AS other_slot, steps_id, steps_slot, has_build, has_replay, end_frame,
    opponent AS player, opponent_race AS race, race AS other_race, opponent_result AS result,
    opponent_opening AS opening, opponent_follow_up AS follow_up
FROM meeting_rows m
WHERE -- include filters
    AND duel AND opponent_race IS NOT NULL AND opponent_opening IS NOT NULL AND m.race IS NOT NULL
    AND ($own_race IS NULL OR opponent_race = $own_race)
    AND ($race IS NULL OR opponent_race[1] = $race)
    AND ($player IS NULL OR opponent = $player)
    AND ($opponent IS NULL OR m.player = $opponent)
    -- A money map's builds do not carry over to other maps.
    AND ($map IS NOT NULL OR map_id IS NULL OR map_id NOT IN (
        SELECT map_id FROM maps WHERE list_median([field.amount FOR field IN minerals]) > 10000
    ))
