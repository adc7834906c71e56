-- The latest builds against my race, of the opponent and of others, oldest first.
SELECT
    game_id, own_slot, slot, steps_id, steps_slot, opponent = $opponent AS is_own, opponent_race,
    opponent_opening, opponent_follow_up, plan, end_frame, player
-- include filtered_meetings
    AND has_build AND opponent_opening IS NOT NULL AND end_frame >= $shortest_frames
    AND (race = $my_race OR $my_race IS NULL) AND list_contains($their_races, opponent_race)
QUALIFY row_number() OVER (
    PARTITION BY is_own, opponent_race ORDER BY played_at DESC NULLS LAST, game_id, slot
) <= $latest
ORDER BY played_at NULLS FIRST, game_id, slot
