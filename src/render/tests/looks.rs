//! Marks that overflow, turn, walk and idle, and bodies.

use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::game::Timeline;
use crate::game::testing::{modded, play};
use crate::rules::trace::Happening;
use crate::world::ThingId;

/// The way from one scene to another.
struct Turn {
    after: Scene,
    animation: Rc<Animation>,
}

impl Turn {
    fn new(before: &Scene, after: Scene, timeline: &Timeline) -> Self {
        Self { animation: Rc::new(Animation::new(before, &after, timeline)), after }
    }

    /// The last of some inputs, in a game of Sokoban with one more mod.
    fn played(map: &str, lua: &str, inputs: &str) -> Self {
        let mut game = modded(map, &["sokoban"], lua).unwrap();
        let (earlier, last) = inputs.split_at(inputs.len() - 1);
        play(&mut game, earlier).unwrap();
        game.start_tracing();
        let before = game.scene().unwrap();
        let (_, timeline) = game.with_timeline(|game| play(game, last).unwrap());
        Self::new(&before, game.scene().unwrap(), &timeline)
    }

    fn at(&self, millis: u64) -> Picture {
        let motion = Some(Motion { animation: &self.animation, time: Duration::from_millis(millis) });
        Picture::of(&View { motion, ..view(&self.after, &Panel::default()) })
    }
}

/// A floor of 4×3 cells with things on it, each in a cell and a body.
fn parts(mark: &Mark, parts: &[((i32, i32), u32)]) -> Scene {
    let mut scene = scene(4, 3, mark, &parts.iter().map(|part| part.0).collect::<Vec<_>>());
    edit(&mut scene, |sprites| {
        for (sprite, thing) in sprites.iter_mut().zip(0..) {
            let part = parts.iter().find(|part| part.0 == (sprite.pos.x, sprite.pos.y)).unwrap();
            (sprite.thing, sprite.body) = (Some(ThingId(thing)), Some(ThingId(part.1)));
        }
    });
    scene
}

fn slab() -> Mark {
    Mark { size: (80, 80), ..shape(Shape::Body) }
}

#[test]
fn only_a_mark_that_overflows_leaves_its_cell() {
    for figure in [Figure::Shape(Shape::Tile), bitmap(1, 1, &[RED]).figure] {
        let tall = Mark { size: (40, 200), offset: (0, -50), overflow: true, ..mark(figure.clone()) };
        let wide = Mark { size: (300, 20), color: BLUE, ..shape(Shape::Tile) };
        let mut board = scene(3, 3, &tall, &[(1, 1)]);
        edit(&mut board, |sprites| sprites[0].look = Arc::new(Look::new(vec![tall.clone(), wide])));
        let picture = Picture::of_scene(&board);
        assert_eq!([picture.on_board(150, 10), picture.on_board(105, 150)], [RED, BLUE]);
        assert_ne!(picture.on_board(95, 150), BLUE);
        let slanted = Picture::of_scene(&scene(3, 3, &Mark { angle: 135, ..tall.clone() }, &[(1, 1)]));
        assert!(slanted.on_board(240, 240) == RED && slanted.on_board(150, 10) != RED);
        let cut = Picture::of_scene(&scene(3, 3, &Mark { overflow: false, ..tall }, &[(1, 1)]));
        assert!(cut.on_board(150, 105) == RED && cut.on_board(150, 95) != RED);
    }
}

#[test]
fn what_stands_over_a_thing_stays_over_it_while_it_moves() {
    for look in
        ["{ shape = 'tile', color = 'red', y = -1, overflow = true }", "{ shape = 'tile', color = 'red' }"]
    {
        let map = if look.contains("overflow") { "@-$./-T--" } else { "@T$." };
        let lua = format!("kind('tree', {{ glyph = 'T', layer = 20, look = {look} }})");
        assert_eq!(Turn::played(map, &lua, "r").at(80).on_board(140, 50), RED, "{look}");
    }
}

#[test]
fn an_angle_turns_the_short_way_though_nothing_moves() {
    let lua = "on('action', function() vars.angle = vars.angle == 315 and 45 or 315 end)
        extend('player', { look = function()
          return { shape = 'circle', color = 'red', size = 0.2, y = -0.35, angle = vars.angle }
        end })";
    let mut game = modded("@-$.", &["sokoban"], lua).unwrap();
    let [before, after] = [(); 2].map(|()| {
        game.play(Input::Action).unwrap();
        game.scene().unwrap()
    });
    let turn = Turn::new(&before, after, &Timeline::default());
    for (millis, (x, y)) in [(0, (25, 25)), (44, (50, 15)), (149, (75, 25))] {
        assert_eq!(turn.at(millis).on_board(x, y), RED, "{millis}");
    }
    assert_eq!(turn.animation.length().as_millis(), 150);
}

#[test]
fn a_walk_goes_on_from_step_to_step_and_ends_with_the_move() {
    let lua = "extend('player', { look = { shape = 'tile', color = 'white',
        walk = { { color = 'red' }, { color = 'blue' }, { color = 'lime' }, { color = 'black' } } } })";
    let (first, second) = (Turn::played("@--$.", lua, "r"), Turn::played("@--$.", lua, "rr"));
    let seen = [(&first, 20, 100), (&first, 70, 100), (&second, 20, 200), (&second, 95, 250)];
    let seen = seen.map(|(turn, millis, x)| turn.at(millis).on_board(x, 50));
    assert_eq!(seen, [RED, BLUE, [0, 255, 0, 255], [255; 4]]);
}

#[test]
fn idle_frames_repeat_and_say_when_the_next_is_due() {
    let lua = "extend('player', { look = { shape = 'tile', color = 'red', seconds = 0.1,
        idle = { { color = 'blue', seconds = 1 }, false } } })";
    let scene = modded("@-$.", &["sokoban"], lua).unwrap().scene().unwrap();
    for (millis, color, wait) in [(0, BLUE, 1000), (1030, colors().floor[0], 70), (1200, BLUE, 900)] {
        let time = Duration::from_millis(millis);
        let picture = Picture::of(&View { idle: Some(time), ..view(&scene, &Panel::default()) });
        assert_eq!(
            (picture.on_board(50, 50), scene.idle_wait(time)),
            (color, Some(Duration::from_millis(wait)))
        );
    }
    assert_eq!(Picture::of_scene(&scene).on_board(50, 50), RED);
}

#[test]
fn a_body_joins_only_its_own_parts() {
    let bodies = [((0, 0), 0), ((1, 0), 0), ((0, 1), 0), ((2, 0), 3), ((3, 0), 3), ((2, 1), 3), ((3, 1), 3)];
    let filled = Picture::of_scene(&parts(&slab(), &bodies));
    for ((x, y), is_inked) in
        [((100, 50), true), ((50, 100), true), ((300, 100), true), ((200, 50), false), ((98, 98), false)]
    {
        assert_eq!(filled.on_board(x, y) == RED, is_inked, "{x}, {y}");
    }
    let outlined = Picture::of_scene(&parts(&Mark { stroke: Some(10), ..slab() }, &bodies));
    for ((x, y), is_inked) in [
        ((100, 15), true),
        ((100, 85), true),
        ((85, 100), true),
        ((100, 50), false),
        ((85, 50), false),
        ((300, 100), false),
    ] {
        assert_eq!(outlined.on_board(x, y) == RED, is_inked, "{x}, {y}");
    }
}

#[test]
fn a_body_has_no_seam_while_it_moves_leans_or_vanishes() {
    let row = |x| parts(&slab(), &[((x, 1), 0), ((x + 1, 1), 0), ((x + 2, 1), 0)]);
    let step = |x| {
        let (from, dir) = (Pos::new(x as i32, 1), Dir::Right);
        Happening::Moved { thing: ThingId(x), from, to: from.next(dir), start: dir, dir }
    };
    for (after, beat) in [
        (row(1), (0..3).map(step).collect()),
        (row(0), vec![Happening::sound("bump"), Happening::Blocked { thing: ThingId(0), dir: Dir::Down }]),
        (parts(&slab(), &[]), (0..3).map(|thing| Happening::Removed { thing: ThingId(thing) }).collect()),
    ] {
        let mut timeline = Timeline::default();
        timeline.beats.push(beat);
        let turn = Turn::new(&row(0), after, &timeline);
        for tenth in [1, 5, 7] {
            let picture = turn.at(turn.animation.length().as_millis() as u64 * tenth / 10);
            let board = picture.viewport.area;
            let line = picture.within(Area::new(board.x, board.y + board.height / 2, board.width, 1));
            let runs = line.chunk_by(|a, b| (*a == RED) == (*b == RED)).filter(|run| run[0] == RED);
            let runs: Vec<_> = runs.map(|run| run.len() as i32).collect();
            assert!(
                matches!(runs[..], [run] if run > picture.viewport.tile),
                "{timeline:?} {tenth}: {runs:?}"
            );
        }
    }
}

#[test]
fn a_chain_stays_one_piece_round_a_bend() {
    let lua = "local LOOK = { shape = 'body', color = 'red' }
        kind('ring', { glyph = 'o', traits = 'solid', look = LOOK })
        extend('player', { leads = 'tail', look = LOOK })
        on('start', function()
          local head = find('player')
          head.tail = all('ring', RIGHT)
          join(head, table.unpack(head.tail))
        end)";
    let picture = Turn::played("oo@$./-----", lua, "d").at(45);
    let mut line = (60..250).map(|x| (x, 50)).chain((50..130).map(|y| (250, y)));
    assert_eq!(line.find(|&(x, y)| picture.on_board(x, y) != RED), None);
    assert!([(40, 50), (250, 160), (190, 110)].iter().all(|&(x, y)| picture.on_board(x, y) != RED));
}

#[test]
fn a_swap_is_seen_before_the_removal_in_the_next_beat() {
    let lua = "kind('ruby', { glyph = 'r', look = { shape = 'tile', color = 'red' } })
        kind('opal', { glyph = 'o', look = { shape = 'tile', color = 'blue' } })
        on('input', function() find('ruby'):swap(find('opal')) end_beat() find('ruby'):remove() end)";
    let turn = Turn::played("ro#@$.", lua, "l");
    let cells = |millis| [10, 150, 190].map(|x| turn.at(millis).on_board(x, 50));
    assert_eq!(cells(0), [RED, BLUE, BLUE]);
    assert_eq!(cells(200), [BLUE, RED, RED]);
    assert_eq!(cells(350), [BLUE, RED, colors().floor[1]]);
}
