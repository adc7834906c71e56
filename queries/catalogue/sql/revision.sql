SELECT hash(
    (SELECT sum(hash(source_id, path, status, analysis_version, options)) FROM sources),
    (SELECT sum(hash(spelling, name)) FROM names),
    (SELECT sum(hash(s)) FROM settings s),
    (SELECT count(*) FROM reports)
)::VARCHAR
