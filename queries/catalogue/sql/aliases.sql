SELECT name, spelling FROM aliases ORDER BY ALL
