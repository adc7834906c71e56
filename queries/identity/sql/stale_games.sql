SELECT count(*) FROM sources
SEMI JOIN game_rows ON game_id = source_id
WHERE format = 'replay' AND analysis_version < $version
