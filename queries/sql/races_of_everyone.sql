SELECT name, list(race ORDER BY race) AS races
FROM (SELECT DISTINCT name, race FROM players WHERE race IS NOT NULL)
GROUP BY name
