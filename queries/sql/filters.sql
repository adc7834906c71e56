(duel OR NOT $duels)
    AND (ending NOT IN ('crash', 'time-out', 'disconnect') OR NOT $played_out)
    AND ($matchup IS NULL OR matchup = $matchup)
    -- if map
    AND if(
        lower($map) IN (SELECT lower(name) FROM map_names),
        lower(map) = lower($map),
        contains(lower(map), lower($map)) OR contains(lower(map_title), lower($map))
    )
    -- end
    AND ($since IS NULL OR played_at::DATE >= $since)
    AND ($until IS NULL OR played_at::DATE <= $until)
    -- if source
    AND game_id IN (
        SELECT game_id FROM reports SEMI JOIN (
            FROM sources
            WHERE CASE
                WHEN lower($source) IN (SELECT lower(format) FROM sources) THEN lower(format) = lower($source)
                WHEN $source IN (SELECT path FROM sources) THEN path = $source
                ELSE contains(lower(path), lower($source))
            END
        ) USING (source_id)
    )
    -- end
