-- Those of the pairs who were in one game: as enemies, as allies, or one watching the other.
WITH present AS (
    SELECT DISTINCT p.report_id, n.name
    FROM report_players p
    JOIN names n ON n.spelling = p.name AND n.loose = p.loose
    WHERE n.name IN (SELECT name FROM met UNION SELECT spelling FROM met)
), together AS (
    SELECT one.name, other.name AS spelling
    FROM present one JOIN present other USING (report_id)
    UNION
    SELECT unnest([one.name, other.name]), unnest([other.name, one.name])
    FROM source_tallies t
    JOIN names one ON one.spelling = t.player AND one.loose
    JOIN names other ON other.spelling = t.opponent AND other.loose
)
SELECT name, spelling FROM met SEMI JOIN together USING (name, spelling)
