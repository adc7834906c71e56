SELECT DISTINCT opening, strategy FROM players
