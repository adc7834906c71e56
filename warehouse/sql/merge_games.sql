-- Rebuild games and players for the reports in `regrouped`.
DELETE FROM games WHERE game_id IN (SELECT report_id FROM regrouped);
DELETE FROM players WHERE game_id IN (SELECT report_id FROM regrouped);

-- The best evidence decides. If equally good sources disagree, the result is unknown.
CREATE OR REPLACE TEMP TABLE verdicts AS
WITH best AS (
    SELECT game_id, report_id, ending, evidence, frames
    FROM reports
    WHERE report_id IN (SELECT report_id FROM regrouped)
    QUALIFY evidence_weight = max(evidence_weight) OVER (PARTITION BY game_id)
), disputed AS (
    SELECT game_id
    FROM best JOIN report_players USING (report_id)
    GROUP BY game_id, slot
    HAVING count(DISTINCT result) > 1
)
SELECT game_id, report_id, ending, evidence, game_id IN (FROM disputed) AS disputed
FROM best
QUALIFY row_number() OVER (PARTITION BY game_id ORDER BY frames DESC, report_id) = 1;

INSERT INTO players BY NAME
SELECT
    v.game_id,
    p.* EXCLUDE (report_id, raw_name, observer, result, fault),
    if(v.disputed, 'unknown', coalesce(claim.result, 'unknown')) AS result,
    claim.fault
FROM verdicts v
JOIN report_players p ON p.report_id = v.game_id AND NOT p.observer
LEFT JOIN report_players claim ON claim.report_id = v.report_id AND claim.slot = p.slot
ORDER BY v.game_id, p.slot;

INSERT INTO games BY NAME
SELECT
    v.game_id, r.played_at, r.map, r.map_id, r.frames, r.matchup, r.game_type, r.title,
    r.command_count,
    (SELECT count(*) = 2 FROM players p WHERE p.game_id = v.game_id) AS duel,
    if(v.disputed, 'unknown', v.ending) AS ending,
    if(v.disputed, 'Its sources disagree about the winner.', v.evidence) AS evidence
FROM verdicts v
JOIN reports r ON r.report_id = v.game_id
ORDER BY v.game_id;

DROP TABLE verdicts;
