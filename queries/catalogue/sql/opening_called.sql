SELECT opening FROM players WHERE opening = $typed LIMIT 1
