-- Whether the side in `own_slot` fits, against the one in `slot`. NULL if that cannot be told.
true
    -- if result
    AND if($player IS NOT NULL AND $opponent IS NULL, own_result, result) = $result
    -- end
    -- if longer_than
    AND frames >= $longer_than
    -- end
    -- if shorter_than
    AND frames < $shorter_than
    -- end
    -- if opening
    AND coalesce(list_contains($opening, opening), if(built, false, NULL))
    -- end
    -- if their_opening
    AND coalesce(list_contains($their_opening, opponent_opening), if(they_built, false, NULL))
    -- end
    -- if strategy
    AND coalesce(list_contains($strategy, strategy), if(built, false, NULL))
    -- end
    -- if their_strategy
    AND coalesce(list_contains($their_strategy, opponent_strategy), if(they_built, false, NULL))
    -- end
    -- if made
    AND if(built, game_id || ' ' || own_slot IN (SELECT side FROM (
        -- include catalogue/sides_that_made
    ) WHERE NOT theirs), NULL)
    -- end
    -- if their_made
    AND if(they_built, game_id || ' ' || slot IN (SELECT side FROM (
        -- include catalogue/sides_that_made
    ) WHERE theirs), NULL)
    -- end
    -- if event
    AND if(built AND has_story, game_id || ' ' || own_slot IN (SELECT side FROM (
        -- include catalogue/sides_with_events
    ) WHERE NOT theirs), NULL)
    -- end
    -- if their_event
    AND if(they_built AND has_story, game_id || ' ' || slot IN (SELECT side FROM (
        -- include catalogue/sides_with_events
    ) WHERE theirs), NULL)
    -- end
