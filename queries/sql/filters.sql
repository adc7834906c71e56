(duel OR NOT $duels)
    AND (ending NOT IN ('crash', 'time-out', 'disconnect') OR NOT $played_out)
    AND ($matchup IS NULL OR matchup = $matchup)
    AND ($map IS NULL OR contains(lower(map), lower($map)) OR contains(lower(map_title), lower($map)))
    AND ($since IS NULL OR played_at::DATE >= $since)
    AND ($until IS NULL OR played_at::DATE <= $until)
    -- if source
    AND game_id IN (
        SELECT game_id FROM reports SEMI JOIN (
            FROM sources
            WHERE lower(format) = lower($source) OR contains(lower(path), lower($source))
        ) USING (source_id)
    )
    -- end
