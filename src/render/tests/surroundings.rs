//! What shows round the board, in windows of any size.

use super::*;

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
        next_action: Default::default(),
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
