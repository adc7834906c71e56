-- Whom we have met in which matchups, in games that tell of an opening and of nothing more.
SELECT DISTINCT opponent, race, opponent_race
-- include filtered_meetings
    AND scouted AND NOT planned
