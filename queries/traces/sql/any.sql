SELECT count(*) > 0 FROM source_traces
