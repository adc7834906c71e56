SELECT entries FROM source_traces WHERE source_id = $source_id
