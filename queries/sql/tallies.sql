SELECT opponent, strategy AS opening, wins, losses FROM tallies WHERE player = $player ORDER BY ALL
