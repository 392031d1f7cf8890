-- The tables of version 2 as the JSON that a page of release 2 saved, which `src/app/ports/migration.rs` reads.

SELECT json_object(
    'settings', json((SELECT json_group_object(name, value) FROM settings)),
    'wins', json((SELECT json_group_object(puzzle, json(list)) FROM (
        SELECT puzzle, json_group_array(json_array(measure, json_object(
            'solution', solution, 'moves', moves, 'pushes', pushes, 'seed', seed,
            'hinted', json(iif(hinted, 'true', 'false'))
        ))) AS list FROM bests GROUP BY puzzle
    ))),
    'bookmarks', json((
        SELECT json_group_array(json_object('file', file, 'level', level, 'puzzle', puzzle) ORDER BY id DESC)
        FROM bookmarks
    )),
    'rosters', json((SELECT json_group_object(file, json(list)) FROM (
        SELECT file, json_group_array(json_object(
            'key', json_object('file', file, 'level', level, 'puzzle', puzzle),
            'identity', json_object(
                'id', id, 'title', title, 'puzzle', last_puzzle, 'board', board,
                'is_gone', json(iif(is_gone, 'true', 'false'))
            )
        ) ORDER BY position) AS list FROM levels GROUP BY file
    ))),
    'plays', json((SELECT json_group_object(CAST(stamp AS TEXT), json_array(
        json_object(
            'key', json_object('file', file, 'level', level, 'puzzle', puzzle),
            'variant', variant,
            'setup', json_object(
                'seed', seed,
                'reshuffled', json(iif(reshuffled, 'true', 'false')),
                'hinted', json(iif(hinted, 'true', 'false'))
            )
        ),
        json((
            SELECT json_group_array(
                json_object('kept', json_array(kept_done, kept_undone), 'added', added) ORDER BY edits.id
            ) FROM edits WHERE play = plays.id
        ))
    )) FROM plays))
);
