//! The panel beside the board: the level's texts, its counters, the moves made and the outcome.

use super::move_list::{self, MoveList};
use crate::controls::{Action, Keymap, Request, Topic};
use crate::game::{Game, PlayedMove, Status};
use crate::language::{t, translated};
use crate::level::Level;
use crate::render::raster::{Area, Side};
use crate::render::text::Face;
use crate::render::widgets::{Ui, key_legend};
use crate::world::Dir;

/// How many lines of notes come before the keys when room is short.
const NOTE_LINES: i32 = 5;
/// The fewest and the most lines of moves.
const MOVE_LINES: (i32, i32) = (1, 4);
/// How many of the last moves are looked at. It is more than those lines hold.
const LISTED_MOVES: usize = 128;
/// The most counters in a row, and in all. Any more are written as text.
const CARDS: (usize, usize) = (3, 6);
/// The longest value of a mod's counter that gets a card, in characters.
const CARD_LENGTH: usize = 9;
/// The most lines of one caption.
const CAPTION_LINES: i32 = 3;

/// What a mod says: a counter's label, if it is one, and the text.
type Readout = (Option<String>, String);

/// Everything that the panel shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Panel {
    /// The title of the level's pack.
    pub pack: String,
    pub title: String,
    pub author: String,
    pub notes: String,
    pub footnote: String,
    /// The level's place in its file, from 1.
    pub number: usize,
    /// How many levels the file has.
    pub count: usize,
    pub moves: usize,
    /// `None` where nothing can be pushed.
    pub pushes: Option<usize>,
    /// The fewest moves known to win.
    pub par: Option<usize>,
    /// The player's fewest moves, and fewest pushes.
    pub best: Option<(usize, usize)>,
    /// Oldest first.
    pub last_moves: Vec<PlayedMove>,
    pub status: Status,
    /// A hint or a playback has been used.
    pub is_hinted: bool,
    pub is_replay: bool,
    /// The rules answer the action key, or clicks, which the keyboard makes with it.
    pub has_action: bool,
    pub has_right_clicks: bool,
    pub has_drags: bool,
    /// The rules have inputs on cells, and the arrows do not bring up the cursor for them.
    pub has_hidden_cursor: bool,
    pub has_selection: bool,
    pub has_spoiler: bool,
    pub is_shuffled: bool,
}

impl Panel {
    /// For level `number` of `count`. It has no game if it has never loaded.
    pub fn new(level: &Level, number: usize, count: usize, game: Option<&Game>) -> Self {
        Self {
            pack: String::new(),
            title: level.description.title.clone(),
            author: level.description.author.clone(),
            notes: level.description.notes.clone(),
            footnote: level.description.footnote.clone(),
            number,
            count,
            moves: game.map_or(0, Game::moves),
            pushes: game.filter(|game| game.pieces().has_pushes()).map(Game::pushes),
            par: game.map_or(level.par, |game| game.level().par),
            best: None,
            last_moves: game.map(|game| game.pieces().last_moves(LISTED_MOVES)).unwrap_or_default(),
            status: game.map(Game::status).cloned().unwrap_or_default(),
            is_hinted: false,
            is_replay: false,
            has_action: game.is_some_and(|game| game.pieces().has_action() || game.pieces().has_clicks()),
            has_right_clicks: game.is_some_and(|game| game.pieces().has_right_clicks()),
            has_drags: game.is_some_and(|game| game.pieces().has_drags()),
            has_hidden_cursor: game
                .is_some_and(|game| game.pieces().needs_cursor() && game.pieces().focus().is_some()),
            has_selection: game.is_some_and(|game| game.pieces().has_selection()),
            has_spoiler: !level.description.spoiler.is_empty()
                || level.records.iter().any(|record| record.must_win),
            is_shuffled: game.is_some_and(Game::is_shuffled),
        }
    }
}

/// Fills the panel. When room is short the texts are cut, and the last keys left out.
pub fn draw(ui: &mut Ui, area: Area, panel: &Panel, readouts: &[Readout]) {
    let is_band = area.width == ui.canvas.area().width;
    ui.canvas.fill(area, ui.colors.panel);
    ui.canvas.fill(area.strip(if is_band { Side::Bottom } else { Side::Right }, ui.px(1)), ui.colors.line);

    let is_roomy = area.height >= ui.px(ui.sizes.roomy_panel_height);
    let mut column = area.inset(ui.px(20), ui.px(if is_roomy { 24 } else { 14 }));
    // Above the board, the panel is two columns: words, and the state of play.
    let mut beside = is_band.then(|| column.cut(Side::Right, column.width / 2));
    if is_band {
        column.cut(Side::Right, ui.px(20));
    }
    heading(ui, &mut column, panel);
    let small_print = ui.style(Face::Regular, 11, ui.colors.text_faint);
    let is_playing = panel.status == Status::Playing;
    // Once a level is over, how to go on matters more than its texts.
    let footnote_lines = if is_roomy { 3 } else { i32::from(is_playing) };
    let footnote = small_print.wrap(&panel.footnote, column.width, footnote_lines);
    if !footnote.lines.is_empty() {
        ui.paragraph(&mut column.cut(Side::Bottom, footnote.height()), &footnote);
        column.cut(Side::Bottom, ui.px(8));
    }

    let play = beside.as_mut().unwrap_or(&mut column);
    let (cards, captions) = sort_readouts(panel, readouts);
    for row in cards.chunks(cards.len().div_ceil(cards.len().div_ceil(CARDS.0))) {
        counters(ui, play, row);
    }
    ui.gap(play, 4);
    outcome(ui, play, panel);
    for caption in captions {
        ui.write(play, &caption, ui.style(Face::Regular, 13, ui.colors.accent), CAPTION_LINES);
        ui.gap(play, 6);
    }
    let style = ui.style(Face::Regular, 13, ui.colors.text_soft);
    let notes = |width, lines| if is_band { 0 } else { style.wrap(&panel.notes, width, lines).height() };
    let (line, gap) = (move_list::line_height(ui), ui.px(8));
    let kept = notes(play.width, if is_playing { NOTE_LINES } else { 0 }) + MOVE_LINES.0 * line + gap;
    key_legend::draw(ui, play, legend_actions(panel, ui.keys), play.height - kept);
    // Free inputs are listed, but not counted.
    let total = panel.moves.max(panel.last_moves.len());
    let moves = MoveList { last: &panel.last_moves, total, has_selection: panel.has_selection };
    if is_band {
        move_list::draw(ui, play, moves, MOVE_LINES.1);
        return ui.write(&mut column, &panel.notes, style, i32::MAX);
    }
    let least = if is_roomy { MOVE_LINES.0 + 1 } else { MOVE_LINES.0 };
    ui.write(play, &panel.notes, style, (play.height - gap - least * line) / style.line_height());
    play.cut(Side::Top, if panel.notes.is_empty() { 0 } else { gap });
    move_list::draw(ui, play, moves, MOVE_LINES.1);
}

fn heading(ui: &mut Ui, column: &mut Area, panel: &Panel) {
    if panel.count > 0 {
        let place = t!("level-of", number = panel.number, count = panel.count);
        let style = ui.style(Face::Bold, 11, ui.colors.accent);
        let mut row = column.cut(Side::Top, style.line_height());
        ui.label(row.cut(Side::Left, style.width(&place)), &place, style);
        row.cut(Side::Left, ui.px(8));
        let style = ui.style(Face::Regular, 11, ui.colors.text_faint);
        ui.label(row.strip(Side::Right, style.width(&panel.pack)), &panel.pack, style);
        ui.gap(column, 6);
        let track = column.cut(Side::Top, ui.px(3));
        let reached = (track.width as f32 * (panel.number as f32 / panel.count as f32).min(1.0)) as i32;
        ui.canvas.fill_rounded(track, track.height, ui.colors.line);
        ui.canvas.fill_rounded(
            track.strip(Side::Left, reached.max(ui.px(3))),
            track.height,
            ui.colors.accent,
        );
        ui.gap(column, 10);
    }
    let untitled =
        (panel.title.is_empty() && panel.number > 0).then(|| t!("untitled", number = panel.number));
    ui.write(column, untitled.as_ref().unwrap_or(&panel.title), ui.style(Face::Bold, 21, ui.colors.text), 2);
    if !panel.author.is_empty() {
        ui.write(
            column,
            &t!("by", author = &panel.author),
            ui.style(Face::Regular, 13, ui.colors.text_faint),
            1,
        );
    }
    ui.gap(column, 12);
}

/// The names and values of the counters that get cards, and the lines of text.
fn sort_readouts(panel: &Panel, readouts: &[Readout]) -> (Vec<(String, String)>, Vec<String>) {
    let counts = [
        (t!("count-moves"), Some(panel.moves)),
        (t!("count-pushes"), panel.pushes),
        (t!("count-par"), panel.par),
    ];
    let mut cards: Vec<_> =
        counts.into_iter().filter_map(|(name, count)| Some((name, count?.to_string()))).collect();
    let mut captions = Vec::new();
    for (label, text) in readouts {
        let text = translated(text);
        match label.as_deref().map(translated) {
            Some(label) if cards.len() < CARDS.1 && text.chars().count() <= CARD_LENGTH => {
                cards.push((label.to_uppercase(), text));
            }
            Some(label) => captions.push(format!("{label}: {text}")),
            None => captions.push(text),
        }
    }
    captions.extend(panel.best.map(|(moves, pushes)| {
        let pushes = panel.pushes.map(|_| format!(", {}", t!("progress-fewest-pushes", pushes = pushes)));
        t!("progress-best", moves = moves) + &pushes.unwrap_or_default()
    }));
    (cards, captions)
}

fn counters(ui: &mut Ui, column: &mut Area, counts: &[(String, String)]) {
    let (mut row, gap) = (column.cut(Side::Top, ui.px(58)), ui.px(6));
    let width = (row.width + gap) / counts.len() as i32 - gap;
    for (name, count) in counts {
        let card = row.cut(Side::Left, width);
        row.cut(Side::Left, gap);
        ui.canvas.fill_rounded(card, ui.px(ui.sizes.card_radius), ui.colors.raised);
        let mut inside = card.inset(ui.px(9), ui.px(6));
        let mut style = ui.style(Face::Regular, 11, ui.colors.text_faint);
        let top = inside.cut(Side::Top, style.line_height());
        while style.size > ui.px(8) && style.width(name) > top.width {
            style.size -= 1;
        }
        ui.label(top, name, style);
        // A long number shrinks, since one that is cut short would mislead.
        let mut style = ui.style(Face::Bold, 22, ui.colors.text);
        while style.size > 1 && style.width(count) > inside.width {
            style.size -= 1;
        }
        ui.label(inside, count, style);
    }
    ui.gap(column, 6);
}

fn outcome(ui: &mut Ui, column: &mut Area, panel: &Panel) {
    let won = || if panel.is_hinted { t!("won-with-help") } else { t!("won") };
    let (verdict, reason, color) = &match &panel.status {
        Status::Playing => return,
        Status::Won(reason) => {
            (won(), reason.as_deref().map_or_else(|| praise(panel), translated), ui.colors.success)
        }
        Status::Lost(reason) => (t!("lost"), translated(reason), ui.colors.danger),
    };
    let padding = ui.px(10);
    let room = column.inset(padding, padding);
    let verdict = ui.style(Face::Bold, 16, ui.colors.text_dark).wrap(verdict, room.width, 1);
    let style = ui.style(Face::Regular, 13, ui.colors.text_dark);
    let reason = style.wrap(reason, room.width, (room.height - verdict.height()) / style.line_height());
    let card = column.cut(Side::Top, verdict.height() + reason.height() + 2 * padding);
    ui.canvas.fill_rounded(card, ui.px(ui.sizes.card_radius), *color);
    let mut inside = card.inset(padding, padding);
    ui.paragraph(&mut inside, &verdict);
    ui.paragraph(&mut inside, &reason);
    ui.gap(column, 10);
}

/// For a win whose rules give no reason.
fn praise(panel: &Panel) -> String {
    match panel.par.filter(|_| !panel.is_hinted).map(|par| panel.moves.saturating_sub(par)) {
        Some(0) => t!("won-at-par"),
        Some(over) => t!("won-over-par", moves = over),
        None => t!("won-plainly"),
    }
}

/// The actions that do something now, the most needed first.
fn legend_actions<'a>(panel: &'a Panel, keys: &Keymap) -> impl Iterator<Item = Action> + use<'a> {
    let is_playing = panel.status == Status::Playing;
    let of_mods = keys.mod_actions().map(move |action| (action, is_playing));
    let others = [
        (Action::Ask(Request::Hint), is_playing),
        (Action::Undo, true),
        (Action::Restart, true),
        (Action::Replay, matches!(panel.status, Status::Won(_))),
        (Action::Confirm, is_playing && panel.has_action),
        (Action::Pan(Dir::Up), is_playing && panel.has_drags),
        (Action::RightClick, is_playing && panel.has_right_clicks),
        (Action::Cursor, is_playing && panel.has_hidden_cursor),
        (Action::NextPiece, is_playing && panel.has_selection),
        (Action::Read(Topic::Notes), !(panel.notes.is_empty() && panel.footnote.is_empty())),
        (Action::Read(Topic::Spoiler), panel.has_spoiler),
        (Action::Reshuffle, panel.is_shuffled),
        (Action::Help, true),
    ];
    let actions = [(Action::Go(Dir::Up), is_playing)].into_iter().chain(of_mods).chain(others);
    actions.filter_map(|(action, fits)| (fits && !panel.is_replay).then_some(action))
}
