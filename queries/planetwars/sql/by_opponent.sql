-- A player's findings, summed up over the duels in `met`.
WITH of_games AS (
    SELECT
        m.game_id, m.own_slot, m.opponent, m.result,
        count(*) FILTER (kind = 'expansion') AS expansions,
        count(*) FILTER (kind = 'expansion' AND is_lapse) AS unpaid,
        sum(payback_turns) AS payback_turns,
        count(payback_turns) AS paying,
        count(*) FILTER (kind = 'home guard' AND is_lapse) AS open_to_all_in,
        count(*) FILTER (kind = 'savable loss') AS savable_losses,
        count(*) FILTER (kind = 'snipe') AS snipes,
        count(*) FILTER (kind = 'sniped') AS sniped,
        count(*) FILTER (kind = 'hopeless attack') AS hopeless_attacks,
        coalesce(sum(ships) FILTER (kind = 'hopeless attack'), 0) AS wasted_ships,
        max(share) AS idle_share
    FROM met m
    LEFT JOIN planetwars_findings f ON f.game_id = m.game_id AND f.slot = m.own_slot
    GROUP BY ALL
)
SELECT
    opponent,
    count(*) AS games,
    count(*) FILTER (result = 'win') AS wins,
    sum(expansions)::BIGINT AS expansions,
    round(sum(payback_turns) / nullif(sum(paying), 0))::BIGINT AS payback_turns,
    sum(unpaid)::BIGINT AS unpaid,
    sum(open_to_all_in)::BIGINT AS open_to_all_in,
    sum(savable_losses)::BIGINT AS savable_losses,
    sum(snipes)::BIGINT AS snipes,
    sum(sniped)::BIGINT AS sniped,
    sum(hopeless_attacks)::BIGINT AS hopeless_attacks,
    sum(wasted_ships)::BIGINT AS wasted_ships,
    round(avg(idle_share), 4) AS idle_share
FROM of_games
GROUP BY opponent
ORDER BY games DESC, opponent
