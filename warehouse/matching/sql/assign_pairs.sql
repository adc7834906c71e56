-- Only reports about the same two players can be one game. Larger games are known by their lobby.
CREATE OR REPLACE TEMP TABLE paired AS
SELECT
    r.report_id,
    CASE count(n.name)
        WHEN 2 THEN min(n.name) || chr(10) || max(n.name)
        ELSE 'lobby ' || any_value(r.lobby_key)
    END AS pair
FROM reports r
SEMI JOIN touched USING (report_id)
-- Copies of a replay go by the longest.
LEFT JOIN report_players p
    ON p.report_id = if(r.format = 'replay', r.identity, r.report_id) AND NOT p.observer
LEFT JOIN names n ON n.spelling = p.name AND n.loose = p.loose
GROUP BY r.report_id;

INSERT INTO touched_pairs
SELECT pair FROM paired UNION SELECT pair FROM reports SEMI JOIN touched USING (report_id);

UPDATE reports SET pair = p.pair
FROM paired p
WHERE reports.report_id = p.report_id AND reports.pair IS DISTINCT FROM p.pair;

DROP TABLE paired;
