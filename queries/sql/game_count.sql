SELECT count(*)
-- include listed
