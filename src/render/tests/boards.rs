//! How marks, walls and floors are drawn, and where the board lies.

use super::*;

#[test]
fn marks_cover_what_they_describe() {
    let check = |mark: Mark, inked: (i32, i32), clear: (i32, i32)| {
        let picture = Picture::of_scene(&scene(1, 1, &mark, &[(0, 0)]));
        assert_eq!(picture.on_board(inked.0, inked.1), RED, "{mark:?}");
        assert_eq!(picture.on_board(clear.0, clear.1), colors().floor[0], "{mark:?}");
    };
    check(Mark { size: (50, 20), offset: (25, -40), ..shape(Shape::Tile) }, (52, 1), (48, 1));
    check(Mark { stroke: Some(10), ..shape(Shape::Tile) }, (0, 0), (12, 12));
    check(Mark { stroke: Some(10), ..shape(Shape::Circle) }, (50, 5), (50, 50));
    check(Mark { stroke: Some(90), size: (40, 40), ..shape(Shape::Circle) }, (50, 50), (50, 25));
    check(Mark { stroke: Some(10), ..shape(Shape::Arc) }, (50, 95), (50, 5));
    check(Mark { stroke: Some(10), dashed: true, ..shape(Shape::Tile) }, (15, 5), (37, 5));
    check(shape(Shape::Square), (10, 10), (1, 1));
    check(shape(Shape::Diamond), (50, 10), (15, 15));
    check(shape(Shape::Triangle), (10, 95), (10, 10));
    check(Mark { dir: Dir::Right, ..shape(Shape::Triangle) }, (5, 10), (90, 90));
    check(shape(Shape::Arrow), (50, 90), (15, 90));
    check(shape(Shape::Chevron), (50, 20), (50, 70));
    check(shape(Shape::Cross), (20, 20), (50, 10));
    check(shape(Shape::Star), (50, 15), (50, 95));
    check(mark(Figure::Polygon(vec![(-50, -50), (50, -50), (-50, 50)])), (20, 20), (80, 80));
    check(Mark { dir: Dir::Down, ..mark(Figure::Text("T".into())) }, (15, 10), (15, 90));
    check(bitmap(2, 1, &[RED, [0; 4]]), (48, 50), (52, 50));
    check(Mark { dir: Dir::Right, ..bitmap(2, 1, &[RED, [0; 4]]) }, (50, 48), (50, 52));
}

#[test]
fn bitmaps_grow_hard_and_shrink_smooth() {
    let grown = Picture::of_scene(&scene(1, 1, &bitmap(3, 3, &[RED, BLUE]), &[(0, 0)]));
    assert!(grown.within(grown.viewport.area).iter().all(|pixel| [RED, BLUE].contains(pixel)));
    let shrunk = Picture::of_scene(&scene(1, 1, &bitmap(701, 701, &[RED, BLUE]), &[(0, 0)]));
    assert!(shrunk.within(shrunk.viewport.area).iter().all(|pixel| pixel[0].abs_diff(pixel[2]) < 16));
}

#[test]
fn translucent_marks_blend_with_the_floor() {
    let glass = Mark { color: [255, 0, 0, 128], ..shape(Shape::Tile) };
    let pixel = Picture::of_scene(&scene(1, 1, &glass, &[(0, 0)])).on_board(50, 50);
    let expected = mix(colors().floor[0], RED, 0.5);
    assert!(pixel.iter().zip(expected).all(|(got, want)| got.abs_diff(want) <= 1), "{pixel:?}");
}

#[test]
fn walls_join_only_walls_that_look_the_same() {
    let mut column = scene(1, 2, &shape(Shape::Wall), &[(0, 0), (0, 1)]);
    let joined = Picture::of_scene(&column);
    assert_eq!([joined.on_board(0, 95), joined.on_board(0, 100)], [RED; 2]);
    let front = joined.on_board(50, 195);
    assert!(front[0] < 200 && front[0] > 100, "the front is a darker red: {front:?}");

    edit(&mut column, |sprites| {
        sprites[1].look = Arc::new(Look::new(vec![Mark { color: BLUE, ..shape(Shape::Wall) }]))
    });
    assert_eq!(Picture::of_scene(&column).on_board(50, 95), front);
}

#[test]
fn floor_rim_and_thin_walls_go_where_the_scene_says() {
    let mut row = scene(3, 1, &shape(Shape::Tile), &[]);
    Arc::make_mut(&mut row.floor)[2] = false;
    row.thin_walls.push(ThinWall { pos: Pos::new(0, 0), side: Dir::Right });
    let plain = Picture::of_scene(&row);
    assert_eq!([plain.on_board(50, 50), plain.on_board(150, 50)], colors().floor);
    assert!(!colors().floor.contains(&plain.on_board(250, 50)));
    assert_eq!([plain.on_board(97, 50), plain.on_board(103, 50)], [colors().thin_wall; 2]);
    assert_eq!(plain.on_board(202, 50), colors().edge);

    for (dashed, has_middle) in [(false, true), (true, false)] {
        let picture = Picture::of_scene(&Scene { rim: Some(Rim { color: RED, dashed }), ..row.clone() });
        assert_eq!(picture.on_board(202, 25), RED);
        assert_eq!(picture.on_board(202, 50) == RED, has_middle);
    }
}

#[test]
fn boards_are_fitted_and_centred() {
    for (width, height, scale) in [(640, 360, 1.0), (1280, 720, 1.25), (2560, 1440, 2.0), (400, 800, 1.0)] {
        let layout = layout(width, height, scale);
        let room = layout.board_room(None);
        for (columns, rows) in [(1, 1), (7, 5), (200, 200), (1024, 3), (1024, 1024)] {
            let viewport = Viewport::fit(columns, rows, room, limits(&layout));
            let last = viewport.cell(Pos::new(columns as i32 - 1, rows as i32 - 1));
            assert_eq!(viewport.area.overlap(room), viewport.area);
            assert_eq!((last.right(), last.bottom()), (viewport.area.right(), viewport.area.bottom()));
            assert!((viewport.area.x - room.x).abs_diff(room.right() - last.right()) <= 1);
            assert!((viewport.area.y - room.y).abs_diff(room.bottom() - last.bottom()) <= 1);
        }
    }
}

#[test]
fn a_pixel_leads_back_to_its_cell() {
    let viewport = Picture::of_scene(&scene(3, 2, &shape(Shape::Tile), &[])).viewport;
    let cell = viewport.cell(Pos::new(2, 0));
    for (x, y, expected) in [
        (cell.x, cell.y, Some(Pos::new(2, 0))),
        (cell.x - 1, cell.bottom(), Some(Pos::new(1, 1))),
        (cell.right(), cell.y, None),
        (cell.x, cell.y - 1, None),
    ] {
        assert_eq!(viewport.cell_at((x, y)), expected);
    }
}

#[test]
fn a_camera_shows_its_middle_and_stays_over_the_board() {
    let layout = layout(1280, 720, 1.0);
    let (room, limits) = (layout.board_room(None), limits(&layout));
    let under = |columns, middle| {
        Viewport::fit(columns, columns, room, limits).under(Camera {
            zoom: Zoom::Legible,
            middle,
            ..Camera::default()
        })
    };
    assert_eq!(under(9, (0.0, 0.0)), Viewport::fit(9, 9, room, limits));
    assert_eq!(under(200, (70.5, 120.5)).cell_at(room.middle()), Some(Pos::new(70, 120)));
    let cornered = under(200, (0.0, 999.0)).area;
    assert_eq!((cornered.x, cornered.bottom()), (room.x, room.bottom()));
}
