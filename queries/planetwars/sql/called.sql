SELECT count(*) > 0 FROM planetwars_reports WHERE starts_with(source_id, $typed)
