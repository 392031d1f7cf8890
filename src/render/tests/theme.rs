//! Every screen under a second theme.

use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::render::board::Burst;

const GREEN: Color = [0, 200, 0, 255];

/// The default colours without their red and blue.
fn greens() -> Colors {
    let (usual, green) = (colors(), |[_, green, _, alpha]: Color| [0, green, 0, alpha]);
    macro_rules! recolored {
        ($($field:ident)*) => { Colors { needs_panels: false, floor: usual.floor.map(green), $($field: green(usual.$field)),* } };
    }
    recolored!(
        sky_top sky_bottom moonlight shade edge thin_wall panel raised button line text text_soft text_faint
        wall text_dark on_accent accent pointed hint success danger fire error_card error_place
    )
}

/// The pixels of each screen, in several states, with things that are all green.
fn every_screen(renderer: &mut Renderer) -> Vec<Vec<u8>> {
    let mut board = scene(3, 3, &Mark { color: GREEN, ..shape(Shape::Wall) }, &[(1, 0)]);
    board.thin_walls.push(ThinWall { pos: Pos::new(0, 1), side: Dir::Right });
    let playing = Panel { number: 1, count: 2, notes: "Notes".into(), ..Panel::default() };
    let [won, lost] =
        [Status::Won(None), Status::Lost("Fell".into())].map(|status| Panel { status, ..playing.clone() });
    let label = |tone| Label { text: "Label".into(), tone, action: None };
    let advice = AdviceView {
        badges: [Tone::Neutral, Tone::Good, Tone::Bad, Tone::Notable].map(label).into(),
        dead_boxes: vec![Pos::new(0, 0)],
        hint: None,
        next_action: Default::default(),
        tip: Some(label(Tone::Good)),
    };
    let aim =
        Aim { lifted: Some(Pos::new(0, 2)), reachable: vec![Pos::new(1, 2)], cursor: Some(Pos::new(2, 2)) };
    let inspection = Inspection { cell: Some(Pos::new(1, 1)), ..Inspection::default() };
    let mut animation = Animation::default();
    animation.bursts.extend(["explode", "win", "eat"].map(|cause| Burst {
        place: (1.5, 1.5),
        start: 0.0,
        cause,
    }));
    let motion = Motion { animation: &Rc::new(animation), time: Duration::from_millis(200) };
    let toolbar = Toolbar {
        replay: Some(Scrubber { at: 1, length: 2, is_playing: true, is_timeline: false }),
        ..Toolbar::default()
    };
    let problem = problem("Broken");
    let views = [
        View { advice: Some(&advice), aim: Some(&aim), ..view(&board, &playing) },
        View { inspection: Some(&inspection), error: Some(&problem), ..view(&board, &lost) },
        View {
            page: Some(Page { topic: Topic::Notes, text: "Page" }),
            notice: Some("Notice"),
            ..view(&board, &won)
        },
        View { motion: Some(motion), toolbar, ..view(&board, &playing) },
    ];
    let menu = Menu {
        heading: "Menu".into(),
        picture: Some(&board),
        items: vec![Item::default(); 2],
        shows_keys: true,
        ..Menu::default()
    };
    let (mut pack_list, mut level_list) = Default::default();
    let card = |index| LevelCard {
        title: "Level".into(),
        scene: Some(&board),
        is_broken: false,
        is_locked: index == 1,
        par: Some(1),
        best: Some((index, false)),
    };
    let browser = BrowserView {
        commands: &[],
        show: Default::default(),
        notice: None,
        packs: vec![PackTab { title: "Pack".into(), levels: 0..3, solved: 1, is_locked: false }],
        card: &card,
    };

    let controls = Controls { keys: &Keymap::default(), pointer: None };
    let (mut pictures, (width, height, scale)) = (Vec::new(), WINDOW);
    let mut shoot = |draw: &mut dyn FnMut(&mut Frame)| {
        let mut pixels = vec![0; (width * height * 4) as usize];
        draw(&mut Frame { pixels: &mut pixels, width, height, scale });
        pictures.push(pixels);
    };
    for view in &views {
        shoot(&mut |frame| _ = renderer.draw_level(frame, controls, view));
    }
    shoot(&mut |frame| {
        _ = renderer.draw_menu(
            frame,
            controls,
            &menu,
            &mut List::default(),
            Some(&mut TextField::new("Text", None)),
        )
    });
    shoot(&mut |frame| _ = renderer.draw_browser(frame, controls, &browser, &mut pack_list, &mut level_list));
    shoot(&mut |frame| {
        _ = renderer.draw_help(
            frame,
            controls,
            &Guide { rules: vec!["Rule".into()], ..Guide::default() },
            &mut List::default(),
        )
    });
    pictures
}

/// Every default colour has blue in it, so even a blend with one would show.
#[test]
fn a_second_theme_leaves_no_colour_of_the_first() {
    let is_green = |pixel: &[u8]| pixel[0] == 0 && pixel[2] == 0;
    let first = every_screen(&mut Renderer::default());
    let second = every_screen(&mut Renderer::new(Theme { colors: greens(), ..Theme::default() }));
    for (screen, (first, second)) in first.iter().zip(&second).enumerate() {
        assert!(!first.chunks(4).all(is_green), "screen {screen}");
        assert_eq!(second.chunks(4).find(|pixel| !is_green(pixel)), None, "screen {screen}");
        assert!(first.chunks(4).zip(second.chunks(4)).all(|(a, b)| a[1] == b[1]), "screen {screen} moved");
    }
}

#[test]
fn a_theme_sizes_the_cells() {
    let (board, panel) = (scene(1, 1, &shape(Shape::Tile), &[(0, 0)]), Panel::default());
    let sizes = Sizes { largest_tile: 20, zoom: (1.0, 1.0), ..Sizes::default() };
    let picture =
        Picture::draw(&mut Renderer::new(Theme { sizes, ..Theme::default() }), &view(&board, &panel), WINDOW);
    assert_eq!(picture.count(Area::new(0, 0, 640, 360), RED), 20 * 20);
}
