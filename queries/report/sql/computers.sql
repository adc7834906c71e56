-- In how many of these meetings the opponent faced the built-in computer.
SELECT count(*) FROM met SEMI JOIN (FROM players WHERE computer) p
    ON (p.game_id, p.slot) = (met.game_id, met.own_slot)
