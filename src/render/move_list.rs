//! The latest moves, as arrows under the labels of their pieces.

use super::area::Area;
use super::text::{Face, Style};
use super::ui::Ui;
use super::{Panel, palette, strings};
use crate::game::{Movers, PlayedMove};
use crate::world::Dir;

/// The size of the list's text, in points.
const SIZE: i32 = 13;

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
pub fn draw(ui: &mut Ui, column: &mut Area, panel: &Panel, lines: i32) {
    let height = line_height(ui);
    let area = column.cut(Dir::Up, height * lines.min(column.height / height));
    let words_from = |first| words(ui, &panel.last_moves[first..], panel);
    let firsts: Vec<_> = (0..panel.last_moves.len()).collect();
    let first = firsts.partition_point(|&first| place(&words_from(first), area, height).is_none());
    let words = words_from(first);
    for (word, spot) in words.iter().zip(place(&words, area, height).unwrap_or_default()) {
        ui.label(spot, &word.text, word.style);
    }
}

pub fn line_height(ui: &Ui) -> i32 {
    ui.style(Face::Regular, SIZE, palette::TEXT).line_height()
}

/// A run of moves by the same pieces has one label.
fn words(ui: &Ui, moves: &[PlayedMove], panel: &Panel) -> Vec<Word> {
    let word = |text: String, face, color, space| {
        let style = ui.style(face, SIZE, color);
        let width = style.width(&text);
        Word { text, style, space: ui.px(space), width, needs: width }
    };
    let mut words = Vec::new();
    if moves.len() < panel.moves {
        words.push(word(strings::ELLIPSIS.into(), Face::Regular, palette::TEXT_FAINT, 0));
    }
    let is_labelled = panel.has_selection || moves.iter().any(|made| made.movers != Movers::All);
    for run in moves.chunk_by(|a, b| a.movers == b.movers) {
        let mut steps = run
            .iter()
            .map(|made| word(strings::input(made.input), Face::Regular, palette::TEXT, 2))
            .peekable();
        if is_labelled {
            let mut label = word(strings::movers(&run[0].movers), Face::Bold, palette::ACCENT, 9);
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
        line.cut(Dir::Left, word.space);
        if line.width < word.needs {
            line = area.cut(Dir::Up, line_height);
        }
        (line.height == line_height).then(|| line.cut(Dir::Left, word.width))
    });
    spots.collect()
}
