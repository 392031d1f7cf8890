//! Swipes, pinches, momentum, double clicks and fast drags, as real hands make them.

use super::*;

const OTHER_FINGER: Presser = Presser::Finger(2);
const PHONES: [(u32, u32); 2] = [(390, 844), (844, 390)];

/// An open board of 41 by 41 on a touch screen. The player is at 20,20, and a box is at 21,20.
fn large_board(size: (u32, u32)) -> Player {
    let (rows, half) = (format!("{}/", "-".repeat(41)).repeat(20), "-".repeat(19));
    on_phone(Player::of(&[("sokoban", &format!("{rows}-{half}@${half}/{rows}."))]), size)
}

fn on_phone(mut player: Player, size: (u32, u32)) -> Player {
    player.size = size;
    player.app.set_device(crate::controls::Device::Touch);
    player.wait(0);
    player
}

fn demo(lua: &str, rows: &str) -> Player {
    let home = MemoryPlatform::default();
    save(&home, "demo.lua", lua);
    save(&home, "a.toml", &format!("rules = ['demo.lua']\nmap = {:?}", rows.replace('/', "\n")));
    Player::new(launch(&home, "a.toml"), &home)
}

impl Player {
    /// Lets time pass without drawing.
    fn pass(&mut self, millis: u64) {
        self.now += Duration::from_millis(millis);
        self.app.tick(self.now);
    }

    /// Moves a press from a pixel by an offset, in ten even steps over some time.
    fn slide(&mut self, by: Presser, (x, y): Point, (dx, dy): Point, millis: u64) {
        for step in 1..=10 {
            self.pass(millis / 10);
            self.app.drag(Some(by), (x + dx * step / 10, y + dy * step / 10), self.now);
        }
    }

    fn press(&mut self, by: Presser, at: Point) {
        self.app.press_at(by, at, self.now);
    }

    fn lift(&mut self, by: Presser) {
        self.app.release_at(by, self.now);
        self.wait(0);
    }

    fn swipe(&mut self, from: Point, offset: Point, millis: u64) {
        self.press(FINGER, from);
        self.slide(FINGER, from, offset, millis);
        self.lift(FINGER);
    }

    /// Drags the mouse through some places on the board, with nothing in between.
    fn drag_through(&mut self, places: &[(f32, f32)]) {
        let grid = self.grid();
        let pixels: Vec<_> =
            places.iter().map(|&place| grid.pixel_at(place)).map(|(x, y)| (x as i32, y as i32)).collect();
        self.press(Presser::Mouse, pixels[0]);
        for at in pixels {
            self.app.point(Some(at), self.now);
        }
        self.lift(Presser::Mouse);
    }

    fn middle_of(&self, target: Target) -> Point {
        self.app.dispatcher.screens.drawn.area_of(target).expect("the target is on show").middle()
    }

    fn first_in_list(&mut self) -> usize {
        self.app.dispatcher.screens.top_mut().list(None).unwrap().visible().start
    }
}

#[test]
fn a_quick_straight_stroke_is_a_swipe_and_any_other_looks_around() {
    let cases = [
        ((20, 20), (-60, 10), 100, "l", false),
        ((21, 20), (0, 60), 100, "d", false),
        ((20, 20), (-14, 0), 30, "", false),
        ((20, 20), (-60, 0), 900, "", true),
        ((20, 20), (-60, 55), 100, "", true),
        ((20, 20), (-170, 0), 150, "", true),
        ((21, 20), (90, 0), 900, "", true),
    ];
    for (size, (cell, offset, millis, moves, pans)) in
        PHONES.into_iter().flat_map(|size| cases.map(|case| (size, case)))
    {
        let mut player = large_board(size);
        let before = player.grid();
        player.swipe(player.cell(cell), offset, millis);
        assert_eq!(
            (&*player.moves(), player.grid() != before),
            (moves, pans),
            "{size:?} {offset:?} {millis}"
        );
    }
}

#[test]
fn a_slow_or_diagonal_stroke_does_nothing_on_a_board_that_fits() {
    let mut player = on_phone(Player::of(&[("sokoban", ROOM)]), PHONES[0]);
    player.swipe(player.cell((3, 0)), (0, 80), 900);
    player.swipe(player.cell((2, 0)), (70, 80), 100);
    assert_eq!(player.moves(), "");
    player.swipe(player.cell((1, 1)), (0, 70), 100);
    assert_eq!(player.moves(), "d", "a flick is a swipe even from a box");
    player.swipe(player.cell((1, 1)), (2 * player.grid().tile, 0), 600);
    assert_eq!(player.moves(), "duRR");
}

#[test]
fn a_swipe_can_begin_on_the_lesson_but_not_on_the_open_notes() {
    let text = format!("notes = '{}'\nmap = '@---$-.'", "Push the box. ".repeat(40));
    let mut player = on_phone(Player::of_text(&text), PHONES[0]);
    let notes = Target::Button(Action::Read(crate::controls::Topic::Notes));
    for offset in [(70, 0), (0, 0), (70, 0)] {
        let drawn = &player.app.dispatcher.screens.drawn;
        let on_notes = (0..844).step_by(8).map(|y| (195, y)).find(|&at| drawn.target_at(at) == Some(notes));
        player.swipe(on_notes.unwrap(), offset, 100);
        assert_eq!(player.moves(), "r");
    }
}

#[test]
fn a_finger_that_rests_on_a_box_carries_it_on_a_large_board() {
    let mut player = large_board(PHONES[0]);
    let from = player.cell((21, 20));
    player.press(FINGER, from);
    player.pass(300);
    player.slide(FINGER, from, (2 * player.grid().tile, 0), 100);
    player.lift(FINGER);
    player.wait(1);
    assert_eq!(player.moves(), "RR");
}

#[test]
fn a_second_finger_or_a_cancelled_touch_plays_nothing() {
    for cell in [(3, 0), (1, 1)] {
        for is_cancelled in [false, true] {
            let mut player = Player::of(&[("sokoban", ROOM)]);
            let from = player.cell(cell);
            player.press(FINGER, from);
            player.slide(FINGER, from, (70, 0), 50);
            if is_cancelled {
                player.app.release_all_inputs();
            } else {
                player.press(OTHER_FINGER, player.cell((0, 0)));
                player.lift(OTHER_FINGER);
            }
            player.slide(FINGER, (from.0 + 70, from.1), (70, 0), 50);
            player.lift(FINGER);
            assert_eq!((&*player.moves(), player.app.model().board.aiming.lifted()), ("", None));
            player.swipe(player.cell((0, 2)), (0, 0), 0);
            assert_eq!(player.moves(), "d");
        }
    }
}

#[test]
fn two_fingers_zoom_and_pan_about_the_cell_between_them() {
    for size in PHONES {
        let mut player = large_board(size);
        let ((x, y), tile) = (player.cell((19, 20)), player.grid().tile);
        assert!((42..=50).contains(&tile), "{tile}");
        player.press(FINGER, (x - 30, y));
        player.press(OTHER_FINGER, (x + 30, y));
        player.slide(FINGER, (x - 30, y), (0, 10), 50);
        player.slide(OTHER_FINGER, (x + 30, y), (60, 10), 50);
        player.lift(FINGER);
        player.lift(OTHER_FINGER);
        let held = player.cell((19, 20));
        assert!(held.0.abs_diff(x + 30) <= 2 && held.1.abs_diff(y + 10) <= 2, "{held:?}");
        assert_eq!(player.grid().tile, 2 * tile);
        assert_eq!(player.moves(), "");
    }
}

#[test]
fn the_player_stays_in_sight_when_the_phone_is_turned() {
    let mut player = large_board(PHONES[0]);
    player.keys("Down Down Down Down");
    player.wait(1000);
    player.size = PHONES[1];
    player.wait(0);
    assert_eq!(player.app.dispatcher.screens.drawn.cell_at(player.cell((20, 24))), Some(Pos::new(20, 24)));
}

#[test]
fn a_slow_tap_on_a_direction_button_moves_once_and_a_hold_repeats() {
    let mut player = large_board(PHONES[0]);
    let left = player.middle_of(Target::Button(Action::Go(Dir::Left)));
    for (millis, moves) in [(400, "l"), (650, "llll")] {
        player.press(FINGER, left);
        player.wait(millis);
        player.lift(FINGER);
        player.wait(1000);
        assert_eq!(player.moves(), moves);
    }
    player.press(FINGER, left);
    player.slide(FINGER, left, (0, -200), 50);
    player.wait(1000);
    assert_eq!(player.moves(), "lllll", "the repeat stops when the finger slides off");
}

#[test]
fn a_tap_means_the_cell_that_it_went_down_on_while_the_camera_moves() {
    let mut player = large_board(PHONES[0]);
    player.keys("Left Left Left Left");
    player.press(FINGER, player.cell((16, 21)));
    player.wait(200);
    player.lift(FINGER);
    assert_eq!(player.moves(), "lllld");
}

#[test]
fn a_button_acts_on_release_unless_the_finger_has_left_it() {
    let mut player = on_phone(Player::of(&[("sokoban", ROOM)]), PHONES[0]);
    player.swipe(player.cell((0, 0)), (0, 0), 0);
    let restart = player.middle_of(Target::Button(Action::Restart));
    player.swipe(restart, (0, -90), 100);
    player.press(FINGER, restart);
    assert_eq!(player.moves(), "u");
    player.lift(FINGER);
    assert_eq!(player.moves(), "");
}

#[test]
fn a_flung_list_scrolls_on_until_a_touch_that_opens_nothing() {
    let mut player = on_phone(Player::of(&[("sokoban", ROOM); 100]), PHONES[0]);
    player.keys("l");
    player.swipe((300, 600), (0, -200), 100);
    let released = player.first_in_list();
    player.wait(200);
    let stopped = player.first_in_list();
    assert!(stopped > released);
    player.swipe((300, 500), (0, 0), 0);
    player.wait(2000);
    assert_eq!((player.first_in_list(), player.app.screen()), (stopped, ScreenName::Browser));

    player.press(FINGER, (300, 600));
    player.slide(FINGER, (300, 600), (0, -200), 100);
    player.pass(200);
    player.lift(FINGER);
    let rested = player.first_in_list();
    player.wait(2000);
    assert_eq!(player.first_in_list(), rested, "a finger that has come to rest flings nothing");

    player.swipe((300, 600), (0, -200), 100);
    player.wait(3000);
    player.wait(100);
    assert_eq!(player.app.deadline(player.now), None, "the list comes to rest by itself");
}

#[test]
fn both_buttons_of_the_mouse_cancel_the_press_and_jam_nothing() {
    let (left, right) = (Presser::Mouse, Presser::RightButton);
    for (presses, releases) in
        [([left, right], &[left, right][..]), ([left, right], &[right]), ([right, left], &[left])]
    {
        let mut player = Player::of(&[("sokoban", ROOM)]);
        presses.into_iter().for_each(|by| player.press(by, player.cell((3, 0))));
        releases.iter().for_each(|&by| player.lift(by));
        player.stroke(left, player.cell((0, 2)), player.cell((0, 2)));
        assert_eq!(player.moves(), "d", "{presses:?} {releases:?}");
    }
}

#[test]
fn the_second_half_of_a_double_click_does_not_reach_the_next_screen() {
    for (by, gap, has_moved) in
        [(Presser::Mouse, 150, false), (FINGER, 150, false), (Presser::Mouse, 600, true)]
    {
        let mut player = large_board((1000, 700));
        player.keys("+ + + + + +");
        let board = player.app.dispatcher.screens.drawn.clone();
        player.keys("Escape");
        let resume = player.middle_of(Target::Item(0));
        assert!(board.cell_at(resume).is_some(), "the item is over the board");
        for _ in 0..2 {
            player.press(by, resume);
            player.lift(by);
            player.wait(gap);
        }
        assert_eq!((player.app.screen(), !player.moves().is_empty()), (ScreenName::Level, has_moved));
    }
}

#[test]
fn a_line_of_links_fills_in_skipped_cells_and_never_jumps_to_another_pair() {
    let cases: [(&[_], _); 6] = [
        (&[(0.5, 0.5), (3.5, 0.5)], "<0,0r><1,0r><2,0r>"),
        // It stops at the other pair's dot, and goes on when the pointer is back.
        (&[(0.5, 0.5), (0.5, 1.5), (4.5, 1.5)], "<0,0d><0,1r>"),
        (&[(0.5, 0.5), (0.5, 1.5), (3.5, 1.5), (1.5, 1.5), (1.5, 2.5)], "<0,0d><0,1r><1,1d>"),
        // It goes round a dot whose corner the pointer cuts.
        (&[(0.5, 0.5), (0.5, 1.5), (1.7, 1.4), (2.5, 2.2)], "<0,0d><0,1r><1,1d><1,2r>"),
        (&[(0.5, 0.5), (1.5, 0.5), (1.5, -0.3), (3.5, -0.3)], "<0,0r><1,0r><2,0r>"),
        (&[(0.5, 0.5), (1.5, 0.5), (1.5, -2.0), (3.5, -2.0)], "<0,0r>"),
    ];
    for (places, expected) in cases {
        let mut player = demo(include_str!("../../../demos/links.lua"), "A----/--B--/-----/B---A");
        player.drag_through(places);
        assert_eq!(player.moves(), expected, "{places:?}");
    }
}

#[test]
fn a_drag_of_a_gem_tries_one_swap_in_the_direction_of_the_pointer() {
    let cases: [(&[_], _); 5] = [
        (&[(2.5, 0.5), (9.0, 0.5)], "<2,0r>"),
        (&[(2.2, 0.9), (2.7, 1.05), (3.4, 1.2)], "<2,0r>"),
        (&[(0.5, 0.5), (3.5, 0.5)], ""),
        (&[(2.5, 0.5), (2.5, -2.0)], ""),
        (&[(0.5, 2.5), (-3.0, 2.5)], ""),
    ];
    for (places, expected) in cases {
        let mut player = demo(include_str!("../../../demos/gems.lua"), "yyby/rrbb/ggrg");
        player.drag_through(places);
        assert_eq!(player.moves(), expected, "{places:?}");
    }
}
