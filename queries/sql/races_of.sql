SELECT DISTINCT race FROM players WHERE name = $name AND race IS NOT NULL ORDER BY race
