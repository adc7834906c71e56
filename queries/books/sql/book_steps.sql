-- What a book does not go by is left unread. A build is stored in order, so `rowid` sorts its steps.
SELECT
    report_id, slot, rowid AS step, name, level, frame, supply, cancel_frame, confidence, place,
    NULL::INTEGER AS complete_frame, NULL::INTEGER AS ordered_frame, true AS supply_sure,
    NULL::INTEGER AS tile_x, NULL::INTEGER AS tile_y
FROM report_steps
WHERE report_id IN (SELECT steps_id FROM met) AND frame <= $until_frame
