mod looks;
mod mending;
mod theme;

use std::sync::Arc;

use super::raster::{Area, Cache, Side, Stamp, mix};
use super::text::{Face, Style};
use super::theme::{Colors, Sizes};
use super::widgets::{Layout, TileLimits, Unit};
use super::*;
use crate::controls::{Keymap, Topic};
use crate::game::{Scene, Sprite, Status};
use crate::level::moves::Input;
use crate::problem::{Problem, Source};
use crate::rules::look::{Bitmap, Color, Figure, Look, Mark, Rim, Shape};
use crate::world::{Dir, Pos, ThinWall};

const RED: Color = [255, 0, 0, 255];
const BLUE: Color = [0, 0, 255, 255];
const WINDOW: (u32, u32, f32) = (640, 360, 1.0);

/// A drawn frame, with where its parts should be.
struct Picture {
    pixels: Vec<u8>,
    width: u32,
    layout: Layout,
    viewport: Viewport,
}

impl Picture {
    fn draw(renderer: &mut Renderer, view: &View, (width, height, scale): (u32, u32, f32)) -> Self {
        let mut pixels = vec![0; width as usize * height as usize * 4];
        let controls = Controls { keys: &Keymap::default(), pointer: None };
        let hits =
            renderer.draw_level(&mut Frame { pixels: &mut pixels, width, height, scale }, controls, view);
        let layout = layout(width as i32, height as i32, scale);
        let viewport = hits.grid.unwrap_or(Viewport::fit(0, 0, layout.stage, limits(&layout)));
        Self { pixels, width, layout, viewport }
    }

    fn of(view: &View) -> Self {
        Self::draw(&mut Renderer::default(), view, WINDOW)
    }

    fn of_scene(scene: &Scene) -> Self {
        Self::of(&view(scene, &Panel::default()))
    }

    fn pixel(&self, x: i32, y: i32) -> Color {
        self.pixels.as_chunks().0[(y * self.width as i32 + x) as usize]
    }

    /// The pixel some hundredths of a cell from the board's top left corner.
    fn on_board(&self, x: i32, y: i32) -> Color {
        let Viewport { area, tile, .. } = self.viewport;
        self.pixel(area.x + x * tile / 100, area.y + y * tile / 100)
    }

    fn within(&self, area: Area) -> Vec<Color> {
        (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| self.pixel(x, y))).collect()
    }

    fn count(&self, area: Area, color: Color) -> usize {
        self.within(area).into_iter().filter(|&pixel| pixel == color).count()
    }
}

fn view<'a>(scene: &'a Scene, panel: &'a Panel) -> View<'a> {
    View::of(Some(scene), panel)
}

fn layout(width: i32, height: i32, scale: f32) -> Layout {
    let window = Area::new(0, 0, width, height);
    let sizes = Sizes::default();
    Layout::with_bar(window, Unit::of(window, scale, &sizes), &sizes)
}

fn limits(layout: &Layout) -> TileLimits {
    TileLimits::new(layout.unit, &Sizes::default())
}

fn colors() -> Colors {
    Colors::default()
}

fn mark(figure: Figure) -> Mark {
    Mark { color: RED, ..Mark::of(figure) }
}

fn shape(shape: Shape) -> Mark {
    mark(Figure::Shape(shape))
}

fn bitmap(width: u32, height: u32, colors: &[Color]) -> Mark {
    let pixels = colors.iter().copied().cycle().take((width * height) as usize).collect();
    mark(Figure::Bitmap(Arc::new(Bitmap { width, height, pixels })))
}

/// Changes a scene's sprites, which come as one reads.
fn edit(scene: &mut Scene, change: impl FnOnce(&mut [Sprite])) {
    let mut sprites: Vec<_> = scene.sprites.iter().cloned().collect();
    change(&mut sprites);
    scene.sprites = sprites.into_iter().collect();
}

/// A floor with the same mark in some cells, each under an `Arc` of its own.
fn scene(width: usize, height: usize, mark: &Mark, cells: &[(i32, i32)]) -> Scene {
    let sprite = |&(x, y): &(i32, i32)| Sprite {
        thing: None,
        body: None,
        pos: Pos::new(x, y),
        layer: 0,
        look: Arc::new(Look::new(vec![mark.clone()])),
    };
    let sprites = cells.iter().map(sprite).collect();
    let features = Look::new(vec![mark.clone()]).features();
    Scene { width, height, floor: vec![true; width * height].into(), sprites, features, ..Scene::default() }
}

fn every_figure() -> Vec<Mark> {
    let others = [
        mark(Figure::Polygon(vec![(-50, -50), (50, 0), (-20, 50)])),
        mark(Figure::Text("ñ7".into())),
        bitmap(2, 2, &[RED, BLUE, BLUE]),
    ];
    Shape::NAMED.iter().map(|&(_, named)| shape(named)).chain(others).collect()
}

fn problem(message: &str) -> Problem {
    Source::new("mods/ice.lua", "one\ntwo(").problem(2, message).advise("close the bracket")
}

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
fn text_wraps_and_ends_in_an_ellipsis() {
    let style = Style { face: Face::Mono, size: 20, color: RED };
    let width = style.width("12345678") + style.size / 4;
    let check =
        |text, most_lines, lines: &[&str]| assert_eq!(style.wrap(text, width, most_lines).lines, lines);
    check("", 3, &[]);
    check("one", 0, &[]);
    check("one more line", 3, &["one more", "line"]);
    check("one two three", 1, &["one two…"]);
    check("ñññññññññññ", 3, &["ññññññññ", "ñññ"]);
    check("a\r\n\r\nb\n", 3, &["a", "", "b"]);
    check("one-syllable", 2, &["one-", "syllable"]);
    check("a\nb\nc", 2, &["a", "b…"]);
    assert_eq!(style.tail("mods/ice.lua", width), "…ice.lua");
    for width in [-9, 0, 1] {
        assert_eq!(style.wrap("añ b\n\nc", width, 99).lines, ["a", "ñ", "b", "", "c"]);
        assert_eq!(style.page("añ b", width, 2).1, "b");
    }
}

#[test]
fn every_field_of_the_panel_shows_round_the_board() {
    let board = scene(3, 3, &shape(Shape::Tile), &[]);
    let usual = Panel { title: "Title".into(), number: 1, count: 9, ..Panel::default() };
    let changes: [fn(&mut Panel); 16] = [
        |panel| panel.pack.push('P'),
        |panel| panel.title.push('s'),
        |panel| panel.author.push('A'),
        |panel| panel.notes.push('N'),
        |panel| panel.number += 1,
        |panel| panel.count += 1,
        |panel| panel.moves = usize::MAX,
        |panel| panel.pushes = Some(0),
        |panel| panel.par = Some(0),
        |panel| panel.footnote.push('F'),
        |panel| panel.has_selection = true,
        |panel| panel.has_spoiler = true,
        |panel| panel.is_shuffled = true,
        |panel| panel.best = Some((3, 2)),
        |panel| panel.status = Status::Won(None),
        |panel| panel.status = Status::Won(Some("All eaten".into())),
    ];
    let mut seen = vec![Picture::of(&view(&board, &usual))];
    for change in changes {
        let mut panel = usual.clone();
        change(&mut panel);
        let picture = Picture::of(&view(&board, &panel));
        assert!(seen.iter().all(|other| other.pixels != picture.pixels), "{panel:?}");
        seen.push(picture);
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
fn a_loss_has_a_red_frame() {
    let board = scene(3, 3, &shape(Shape::Tile), &[]);
    for (status, is_framed) in [(Status::Won(None), false), (Status::Lost("It fell".into()), true)] {
        let picture = Picture::of(&view(&board, &Panel { status, ..Panel::default() }));
        assert_eq!(picture.pixel(639, 180) == colors().danger, is_framed);
    }
}

#[test]
fn an_error_leaves_every_cell_in_sight() {
    let board = scene(1, 9, &shape(Shape::Tile), &[(0, 0)]);
    let (panel, problem) = (Panel::default(), problem(&"a long message ".repeat(500)));
    let picture = Picture::of(&View { error: Some(&problem), ..view(&board, &panel) });
    let stage = picture.layout.stage;
    assert!(picture.count(stage, colors().error_card) > 10_000);
    let top_cell = picture.count(stage, RED);
    assert!(top_cell >= 49 && top_cell.isqrt().pow(2) == top_cell, "a whole square: {top_cell}");
}

#[test]
fn a_notice_is_a_small_toast() {
    let (board, panel) = (scene(3, 3, &shape(Shape::Tile), &[]), Panel::default());
    let picture = Picture::of(&View { notice: Some("Reloaded"), ..view(&board, &panel) });
    let toast = picture.count(picture.layout.arena(None).strip(Side::Bottom, 70), colors().raised);
    assert!((500..3000).contains(&toast), "{toast}");
}

#[test]
fn a_picture_does_not_depend_on_earlier_ones() {
    let (mut renderer, panel) = (Renderer::default(), Panel::default());
    for mark in every_figure() {
        let board = scene(2, 1, &mark, &[(0, 0), (1, 0)]);
        Picture::draw(&mut renderer, &view(&board, &panel), (200, 100, 2.0));
        let warm = Picture::draw(&mut renderer, &view(&board, &panel), WINDOW);
        assert!(warm.pixels == Picture::of_scene(&board).pixels, "{mark:?}");
    }
}

#[test]
fn a_full_cache_starts_again() {
    let (mut cache, mut draws) = (Cache::<u8, 10_000>::default(), 0);
    for key in [1, 1, 2, 1, 3, 1] {
        cache.get(key, || {
            draws += 1;
            Stamp::new(1000, vec![RED; 1000], (0, 0))
        });
    }
    assert_eq!(draws, 4);
}

#[test]
fn extremes_still_give_an_opaque_frame() {
    let (least, most) = (i16::MIN, i16::MAX);
    let empty = [mark(Figure::Polygon(vec![])), mark(Figure::Text(String::new())), bitmap(0, 0, &[RED])];
    let huge = [
        mark(Figure::Polygon(vec![(least, least), (most, 0), (0, most)])),
        mark(Figure::Text("W".repeat(9999))),
    ];
    let mut marks = Vec::new();
    for mark in every_figure().into_iter().chain(empty).chain(huge) {
        for size in [(0, 0), (1, 1), (least, 50), (most, most), (most, 1), (100, 100)] {
            for offset in [(0, 0), (least, most)] {
                for (stroke, dashed) in
                    [(None, false), (Some(least), true), (Some(1), true), (Some(most - 1), true)]
                {
                    marks.push(Mark { size, offset, stroke, dashed, dir: Dir::Left, ..mark.clone() });
                }
            }
        }
    }
    let mut odd = scene(1, 1, &shape(Shape::Wall), &[(0, 0), (-1, 7)]);
    edit(&mut odd, |sprites| sprites[0].look = Arc::new(Look::new(marks)));
    odd.thin_walls.push(ThinWall { pos: Pos::new(0, 0), side: Dir::Left });
    let vast = scene(1024, 1024, &shape(Shape::Wall), &[(0, 0), (1023, 1023)]);

    let words = "Wide\u{0}\u{301}\t界\n".repeat(20_000);
    let (title, author, notes) = (words.clone(), words.clone(), words.clone());
    let status = Status::Lost(words.clone());
    let label = Label { text: "a long verdict ".repeat(9), tone: Tone::Bad, action: None };
    let advice = AdviceView {
        badges: vec![label.clone(); 2],
        hint: None,
        errand: Default::default(),
        dead_boxes: vec![Pos::new(0, 0)],
        tip: Some(label),
    };
    let panel = Panel {
        title,
        author,
        notes,
        number: usize::MAX,
        count: 1,
        moves: usize::MAX,
        status,
        ..Panel::default()
    };
    let problem = problem(&words);
    let mut renderer = Renderer::default();
    for scene in [None, Some(&Scene::default()), Some(&odd), Some(&vast)] {
        for window in [(0, 0, 1.0), (1, 1, 1.0), (3, 500, f32::NAN), (500, 2, 0.0), (90, 70, 1e9), WINDOW] {
            let view = View {
                advice: Some(&advice),
                inspection: Some(&Inspection::default()),
                error: scene.and(Some(&problem)),
                page: Some(Page { topic: Topic::Notes, text: &words }),
                notice: Some(&words),
                camera: Camera {
                    zoom: Zoom::Legible,
                    middle: (1e9, -5.0),
                    is_gliding: false,
                    ..Camera::default()
                },
                ..View::of(scene, &panel)
            };
            let picture = Picture::draw(&mut renderer, &view, window);
            assert!(picture.pixels.chunks(4).all(|pixel| pixel[3] == u8::MAX), "{window:?}");
        }
    }
}

#[test]
fn every_readout_shows() {
    let scene = |readouts: Vec<_>| Scene { readouts, ..Scene::default() };
    let panel = Panel::default();
    for (label, count, text) in
        [(None, 1, "Hello"), (Some("Keys"), 1, ""), (Some("Keys"), 7, ""), (Some("A"), 1, "a long value")]
    {
        let [one, other] = ["1", "2"].map(|end| {
            let mut readouts = vec![(label.map(str::to_owned), text.to_owned()); count];
            readouts[count - 1].1 += end;
            Picture::of(&view(&scene(readouts), &panel))
        });
        assert!(one.pixels != other.pixels, "{count} of {label:?} {text}");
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

#[test]
fn a_frame_in_motion_is_the_same_from_the_backdrop_as_from_scratch() {
    let mut game = crate::game::testing::game("@$~~~-.", &["sokoban", "ice"]);
    game.start_tracing();
    let before = game.scene().unwrap();
    let (_, timeline) = game.with_timeline(|game| game.play(Input::Go(Dir::Right)));
    let after = game.scene().unwrap();
    let animation = &std::rc::Rc::new(Animation::new(&before, &after, &timeline));
    let (mut renderer, mut last) = (Renderer::default(), Vec::new());
    for (millis, moves, window) in
        [(30, 1, WINDOW), (60, 1, WINDOW), (90, 2, WINDOW), (120, 2, (700, 360, 1.0))]
    {
        let (panel, time) = (Panel { moves, ..Panel::default() }, std::time::Duration::from_millis(millis));
        let view = View { motion: Some(Motion { animation, time }), ..view(&after, &panel) };
        let warm = Picture::draw(&mut renderer, &view, window).pixels;
        assert!(
            warm == Picture::draw(&mut Renderer::default(), &view, window).pixels && warm != last,
            "{millis}"
        );
        last = warm;
    }
}
