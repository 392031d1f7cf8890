//! The latest moves, as arrows under the labels of their pieces.

use crate::game::{Movers, PlayedMove};
use crate::render::raster::{Area, Side};
use crate::render::text::{ELLIPSIS, Face, Style};
use crate::render::widgets::{Ui, move_text};

/// The moves to list.
#[derive(Clone, Copy)]
pub struct MoveList<'a> {
    /// Oldest first.
    pub last: &'a [PlayedMove],
    /// How many were made in all.
    pub total: usize,
    pub has_selection: bool,
}

/// Text that is never broken, and the space that goes before it within a line.
struct Word {
    text: String,
    style: Style,
    space: i32,
    width: i32,
    /// The width of what must share its line, itself included.
    needs: i32,
}

/// Takes some lines off the top of a column, and fills them with as many of the last moves as fit.
pub fn draw(ui: &mut Ui, column: &mut Area, list: MoveList, lines: i32) {
    let height = line_height(ui);
    let area = column.cut(Side::Top, height * lines.min(column.height / height));
    let words_from = |first| words(ui, &list.last[first..], list);
    let firsts: Vec<_> = (0..list.last.len()).collect();
    let first = firsts.partition_point(|&first| place(&words_from(first), area, height).is_none());
    let words = words_from(first);
    for (word, spot) in words.iter().zip(place(&words, area, height).unwrap_or_default()) {
        ui.label(spot, &word.text, word.style);
    }
}

pub fn line_height(ui: &Ui) -> i32 {
    ui.style(Face::Regular, ui.sizes.move_text, ui.colors.text).line_height()
}

/// A run of moves by the same pieces has one label.
fn words(ui: &Ui, moves: &[PlayedMove], list: MoveList) -> Vec<Word> {
    let word = |text: String, face, color, space| {
        let style = ui.style(face, ui.sizes.move_text, color);
        let width = style.width(&text);
        Word { text, style, space: ui.px(space), width, needs: width }
    };
    let mut words = Vec::new();
    if moves.len() < list.total {
        words.push(word(ELLIPSIS.into(), Face::Regular, ui.colors.text_faint, 0));
    }
    let is_labelled = list.has_selection || moves.iter().any(|made| made.movers != Movers::All);
    for run in moves.chunk_by(|a, b| a.movers == b.movers) {
        let mut steps = run
            .iter()
            .map(|made| word(move_text::input(made.input), Face::Regular, ui.colors.text, 2))
            .peekable();
        if is_labelled {
            let mut label = word(move_text::movers(&run[0].movers), Face::Bold, ui.colors.accent, 9);
            label.needs += steps.peek().map_or(0, |step| step.space + step.width);
            words.push(label);
        }
        words.extend(steps);
    }
    words
}

/// Where each word goes, if all fit.
fn place(words: &[Word], mut area: Area, line_height: i32) -> Option<Vec<Area>> {
    let mut line = Area::default();
    let spots = words.iter().map(|word| {
        line.cut(Side::Left, word.space);
        if line.width < word.needs {
            line = area.cut(Side::Top, line_height);
        }
        (line.height == line_height).then(|| line.cut(Side::Left, word.width))
    });
    spots.collect()
}
