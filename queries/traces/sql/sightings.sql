FROM source_sightings WHERE source_id IN (SELECT source_id FROM met)
