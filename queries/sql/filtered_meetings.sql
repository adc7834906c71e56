-- Each player against each opponent, in the games that the filters allow.
FROM meeting_rows
WHERE -- include filters
    AND ($race IS NULL OR race[1] = $race)
