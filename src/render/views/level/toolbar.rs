//! The buttons below or beside the board, or the controls of a replay.

use crate::controls::{Action, Device, Request};
use crate::game::Game;
use crate::language::t;
use crate::level::manifest::{Part, Show};
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::widgets::buttons::{self, Button};
use crate::render::widgets::{ButtonRows, Emphasis, Target, Ui, move_text};
use crate::world::Dir;

/// The most buttons for mods' actions. The help has them all.
const MOD_BUTTONS: usize = 6;
/// To the left and right of the buttons, in points.
const MARGIN: i32 = 12;

/// Which buttons there are, beside those that are always there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toolbar {
    pub has_directions: bool,
    pub has_action: bool,
    pub has_hint: bool,
    pub has_zoom: bool,
    pub is_won: bool,
    pub show: Show,
    /// It takes the place of all the others.
    pub replay: Option<Scrubber>,
}

impl Toolbar {
    /// The buttons that a level starts with.
    pub fn of(game: &Game, show: Show) -> Self {
        Self {
            has_directions: game.pieces().needs_directions() && show.has(Part::Arrows),
            show,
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

/// How much of the foot of a stage the toolbar takes. A win does not change that, or the board would jump.
pub fn height(ui: &Ui, stage: Area, toolbar: Toolbar) -> i32 {
    let row = ui.px(ui.sizes.toolbar_button);
    let height = |is_won| rows(ui, Toolbar { is_won, ..toolbar }, stage.width - 2 * ui.px(MARGIN)).height(ui);
    let needed = match toolbar.replay {
        Some(_) if is_narrow(ui, stage) => 2 * row,
        Some(_) => row,
        None => height(false).max(height(true)),
    };
    needed + ui.px(ui.sizes.toolbar_height) - row
}

/// How much of the side of a stage it takes as a column.
pub fn width(ui: &Ui, stage: Area, toolbar: Toolbar) -> i32 {
    let fits = |&width: &i32| {
        let [top, bottom] = column(ui, Toolbar { is_won: false, ..toolbar }, width);
        top.height(ui) + bottom.height(ui) + 3 * ui.px(MARGIN) <= stage.height
    };
    let least = if toolbar.has_directions { 162 } else { 108 };
    let width = (least..=324).step_by(54).map(|points| ui.px(points)).find(fits);
    width.unwrap_or(stage.width / 2) + 2 * ui.px(MARGIN)
}

fn is_narrow(ui: &Ui, area: Area) -> bool {
    area.width < ui.px(500)
}

pub fn draw_rows(ui: &mut Ui, area: Area, toolbar: Toolbar) {
    let mut room = area.inset(ui.px(MARGIN), 0);
    room.cut(Side::Bottom, ui.px(ui.sizes.toolbar_height) - ui.px(ui.sizes.toolbar_button));
    if let Some(scrubber) = toolbar.replay {
        return draw_replay(ui, room, scrubber, is_narrow(ui, area));
    }
    let rows = rows(ui, toolbar, room.width);
    rows.draw(ui, room.strip(Side::Bottom, rows.height(ui)), toolbar.is_won.then_some(Action::Confirm));
}

pub fn draw_column(ui: &mut Ui, area: Area, toolbar: Toolbar) {
    let room = area.inset(ui.px(MARGIN), ui.px(MARGIN));
    for (rows, side) in column(ui, toolbar, room.width).into_iter().zip([Side::Top, Side::Bottom]) {
        rows.draw(ui, room.strip(side, rows.height(ui)), toolbar.is_won.then_some(Action::Confirm));
    }
}

/// In an upright window, the buttons that play have rows of their own, nearer to the board.
fn rows(ui: &Ui, toolbar: Toolbar, width: i32) -> ButtonRows {
    let (tools, mut plays, window) = (tools(ui, toolbar), plays(ui, toolbar), ui.canvas.area());
    plays.extend(arrows(toolbar, &[Dir::Left, Dir::Up, Dir::Down, Dir::Right]));
    if window.width < window.height && is_narrow(ui, window) {
        ButtonRows::grouped(ui, &[plays, tools], width)
    } else {
        ButtonRows::new(ui, &[tools, plays], width)
    }
}

/// The rows at the top of a column, and those at its bottom, under the thumb.
fn column(ui: &Ui, toolbar: Toolbar, width: i32) -> [ButtonRows; 2] {
    let plays = [
        plays(ui, toolbar),
        arrows(toolbar, &[Dir::Up]),
        arrows(toolbar, &[Dir::Left, Dir::Down, Dir::Right]),
    ];
    [ButtonRows::grouped(ui, &[tools(ui, toolbar)], width), ButtonRows::grouped(ui, &plays, width)]
}

fn arrows(toolbar: Toolbar, dirs: &[Dir]) -> Vec<Button> {
    let shown = dirs.iter().filter(|_| toolbar.has_directions && !toolbar.is_won);
    shown.map(|&dir| Button::sign(Action::Go(dir), move_text::arrow(dir))).collect()
}

fn labelled(ui: &Ui, action: Action, sign: &str) -> Button {
    Button { words: Some(ui.keys.button_label(action)), ..Button::sign(action, sign) }
}

/// The buttons that make no move of their own.
fn tools(ui: &Ui, toolbar: Toolbar) -> Vec<Button> {
    let (show, hint) = (toolbar.show, Action::Ask(Request::Hint));
    let candidates = [
        (Action::Menu, "☰", true),
        (Action::Undo, "↶", true),
        (Action::Redo, "↷", show.has(Part::Redo)),
        (Action::Restart, "↺", show.has(Part::Restart)),
        (hint, "💡", show.has(Part::Hint) && toolbar.has_hint && !toolbar.is_won && ui.keys.offers(hint)),
    ];
    let shown = candidates.into_iter().filter(|&(.., is_shown)| is_shown);
    let mut buttons: Vec<_> = shown.map(|(action, sign, _)| labelled(ui, action, sign)).collect();
    if show.has(Part::Zoom) && toolbar.has_zoom && !toolbar.is_won {
        buttons.extend([Button::sign(Action::Zoom(-1), "−"), Button::sign(Action::Zoom(1), "+")]);
    }
    buttons
}

/// The buttons of the rules' own actions, which no game can hide.
fn plays(ui: &Ui, toolbar: Toolbar) -> Vec<Button> {
    if toolbar.is_won {
        return vec![Button { words: Some(t!("next")), ..Button::sign(Action::Confirm, "▶") }];
    }
    let mut buttons = Vec::new();
    for action in ui.keys.mod_actions().take(MOD_BUTTONS) {
        let key = ui.keys.shortcut(action).filter(|_| ui.keys.device != Device::Touch);
        buttons.push(labelled(ui, action, &key.filter(|key| key.chars().count() == 1).unwrap_or_default()));
    }
    if toolbar.has_action {
        buttons.push(labelled(ui, Action::Confirm, if ui.keys.is_on_hub { "⇥" } else { "⚡" }));
    }
    buttons
}

/// In a narrow window the track has a row of its own.
fn draw_replay(ui: &mut Ui, mut room: Area, scrubber: Scrubber, is_narrow: bool) {
    let Scrubber { at, length, is_playing, is_timeline } = scrubber;
    let row = room.cut(Side::Bottom, ui.px(ui.sizes.toolbar_button));
    let pause = Button {
        words: is_timeline.then(|| t!("timeline-go-on")),
        ..Button::sign(Action::Confirm, if is_playing { "‖" } else { "▶" })
    };
    let steps = [Button::sign(Action::Step(-1), "‹"), pause, Button::sign(Action::Step(1), "›")];
    let between = buttons::draw(ui, row, &steps, &[Button::sign(Action::Replay, "✕")], Emphasis::Plain);
    let mut row = if is_narrow { room } else { between };
    ui.back_text(row.inset(0, ui.px(4)));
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
