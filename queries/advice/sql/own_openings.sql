SELECT DISTINCT own_opening AS opening FROM players WHERE name = $player AND own_opening IS NOT NULL
