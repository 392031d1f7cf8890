//! The buttons below the board, or the controls of a replay.

use crate::controls::{Action, Request};
use crate::game::Game;
use crate::language::t;
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::widgets::buttons::{self, Button};
use crate::render::widgets::{Emphasis, Target, Ui, move_text};
use crate::world::Dir;

/// The most buttons for mods' actions. The help has them all.
const MOD_BUTTONS: usize = 6;

/// Which buttons there are, beside those that are always there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toolbar {
    pub has_directions: bool,
    pub has_action: bool,
    pub has_hint: bool,
    pub has_zoom: bool,
    pub is_won: bool,
    /// It takes the place of all the others.
    pub replay: Option<Scrubber>,
}

impl Toolbar {
    /// The buttons that a game cannot be played without.
    pub fn of(game: &Game) -> Self {
        Self {
            has_directions: game.pieces().needs_directions(),
            has_action: game.pieces().has_action(),
            has_hint: !game.engine().is_never_won(),
            is_won: game.is_won(),
            ..Self::default()
        }
    }
}

/// How far a replay has got, in moves and free inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scrubber {
    pub at: usize,
    pub length: usize,
    pub is_playing: bool,
    /// Play can go on from the move on show.
    pub is_timeline: bool,
}

/// In a narrow window, the buttons that play get a row of their own.
pub fn rows(ui: &Ui, toolbar: Toolbar) -> i32 {
    let window = ui.canvas.area();
    1 + i32::from(
        window.width < window.height && (toolbar.has_directions || ui.keys.mod_actions().next().is_some()),
    )
}

pub fn draw(ui: &mut Ui, area: Area, toolbar: Toolbar) {
    let mut area = area.inset(ui.px(12), 0);
    let upper =
        area.cut(Side::Top, (rows(ui, toolbar) - 1) * ui.px(ui.sizes.toolbar_button + ui.sizes.toolbar_gap));
    let row = area.strip(Side::Top, ui.px(ui.sizes.toolbar_button));
    if let Some(scrubber) = toolbar.replay {
        return draw_replay(ui, row, scrubber);
    }
    let worded =
        |action, text: &str| Button { words: Some(ui.keys.label(action)), ..Button::sign(action, text) };
    let mut left = vec![
        worded(Action::Menu, "☰"),
        worded(Action::Undo, "↶"),
        worded(Action::Redo, "↷"),
        worded(Action::Restart, "↺"),
    ];
    let mut right = Vec::new();
    if toolbar.is_won {
        right.push(Button { words: Some(t!("next")), ..Button::sign(Action::Confirm, "▶") });
    } else {
        left.extend(
            Some(worded(Action::Ask(Request::Hint), "💡"))
                .filter(|hint| toolbar.has_hint && ui.keys.offers(hint.action)),
        );
        let zoom = [Button::sign(Action::Zoom(-1), "−"), Button::sign(Action::Zoom(1), "+")];
        if toolbar.has_zoom {
            left.extend(zoom);
        }
        right.extend(
            ui.keys.mod_actions().take(MOD_BUTTONS).map(|it| worded(it, &move_text::key_sign(ui.keys, it))),
        );
        if toolbar.has_action {
            right.push(Button::sign(Action::Confirm, "●"));
        }
        let arrows = [Dir::Left, Dir::Up, Dir::Down, Dir::Right]
            .map(|dir| Button::sign(Action::Go(dir), move_text::arrow(dir)));
        if toolbar.has_directions {
            right.extend(arrows);
        }
    }
    let emphasis = if toolbar.is_won { Emphasis::Strong } else { Emphasis::Plain };
    if upper.height > 0 {
        buttons::draw_centred(ui, upper.strip(Side::Top, row.height), &right, emphasis);
        buttons::draw_centred(ui, row, &left, Emphasis::Plain);
    } else {
        left.append(&mut right);
        buttons::draw_centred(ui, row, &left, emphasis);
    }
}

fn draw_replay(ui: &mut Ui, row: Area, Scrubber { at, length, is_playing, is_timeline }: Scrubber) {
    let pause = Button {
        words: is_timeline.then(|| t!("timeline-go-on")),
        ..Button::sign(Action::Confirm, if is_playing { "‖" } else { "▶" })
    };
    let steps = [Button::sign(Action::Step(-1), "‹"), pause, Button::sign(Action::Step(1), "›")];
    let mut row = buttons::draw(ui, row, &steps, &[Button::sign(Action::Replay, "✕")], Emphasis::Plain);
    let style = ui.style(Face::Bold, 13, ui.colors.text_soft);
    let count = row.cut(Side::Right, style.width(&format!("{length} / {length}")) + ui.px(16));
    ui.centred(count, &format!("{at} / {length}"), style);

    let reach = row.inset(ui.px(12), 0);
    ui.target(reach, Target::Scrubber);
    let track = reach.centered(reach.width, ui.px(6));
    let done = track.strip(Side::Left, (track.width as f32 * at as f32 / length.max(1) as f32) as i32);
    ui.canvas.fill_rounded(track, track.height, ui.colors.line);
    ui.canvas.fill_rounded(done, track.height, ui.colors.accent);
    let knob = (done.right() as f32, track.y as f32 + track.height as f32 / 2.0);
    ui.canvas.fill_circle(knob, ui.px(8) as f32, ui.colors.text);
}
