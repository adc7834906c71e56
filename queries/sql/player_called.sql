SELECT name FROM names WHERE $typed IN (name, spelling) ORDER BY loose LIMIT 1
