SELECT DISTINCT opening, strategy FROM players WHERE has_build
