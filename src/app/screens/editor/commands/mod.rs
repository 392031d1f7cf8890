//! What keys and buttons do to the board and the tools, in one step.

mod expectations;
mod inputs;
mod relocate;
#[cfg(test)]
mod tests;

use super::brush;
use super::draft::Draft;
use super::selection::Selection;
use super::tools::Tools;
use crate::app::command::Command;
use crate::app::model::Model;
use crate::controls::{Editing, Tool};
use crate::language::t;
use crate::level::drawing::{Drawing, Relocation, Transform};
use crate::level::is_floor;

pub fn apply(editing: Editing, draft: &mut Draft, tools: &mut Tools, model: &Model) -> Command {
    let (region, drawing) = (tools.region(), &mut draft.drawing);
    match editing {
        Editing::Type(glyph) if is_floor(glyph) => brush::paint(draft, region.cells(), &[]),
        Editing::Type(glyph) => {
            let glyphs = &drawing.glyph_table().glyphs;
            // PuzzleScript's glyphs have no letter case.
            let has_no_case = draft.sketch.glyph_table.background.is_some();
            let other_case =
                || glyphs.iter().find(|(own, _)| has_no_case && own.to_lowercase().eq(glyph.to_lowercase()));
            let Some((&glyph, pile)) = glyphs.get_key_value(&glyph).or_else(other_case) else {
                return Command::Notice(t!("editor-no-glyph", glyph = glyph.escape_debug().to_string()));
            };
            tools.palette.choose(pile);
            brush::apply(draft, region.cells(), |drawing, pos| drawing.set_glyph(pos, glyph));
        }
        Editing::Delete => drawing.clear(region),
        Editing::Extend(dir) => tools.extend(dir, draft),
        Editing::Nudge(dir) => match &mut tools.selection {
            Some(selection) => selection.move_to(region.corner.next(dir), drawing),
            None => reshape(draft, tools, |drawing| drawing.grow(dir)),
        },
        Editing::Grow(dir) => reshape(draft, tools, |drawing| drawing.grow(dir)),
        Editing::Shrink(dir) => reshape(draft, tools, |drawing| drawing.shrink(dir)),
        Editing::Use(tool) => {
            tools.selection.take_if(|_| tool != Tool::Select);
            tools.tool = tool;
        }
        Editing::Swatch(index) => {
            tools.palette.chosen = index.min(tools.palette.swatches.len() - 1);
            if !matches!(tools.tool, Tool::Line | Tool::Rectangle | Tool::Fill) {
                (tools.tool, tools.selection) = (Tool::Paint, None);
            }
        }
        Editing::NextSwatch(steps) => tools.palette.step(steps),
        Editing::SelectAll => tools.selection = Some(Selection::new(drawing.bounds())),
        Editing::Copy => return tools.clip.copy(drawing.copy(region)),
        Editing::Cut => {
            let piece = drawing.copy(region);
            drawing.clear(region);
            return tools.clip.copy(piece);
        }
        Editing::Paste => match tools.clip.paste(drawing, model) {
            Ok(piece) => {
                (tools.tool, tools.selection) =
                    (Tool::Select, Some(Selection::paste(drawing, piece, region.corner)))
            }
            Err(refusal) => return Command::Notice(refusal),
        },
        Editing::Mirror => turn(Transform::Mirror, draft, tools),
        Editing::Flip => turn(Transform::Flip, draft, tools),
        Editing::Rotate => turn(Transform::Rotate, draft, tools),
        _ => {}
    }
    Command::Redraw
}

/// Turns the selection, or else the whole board.
fn turn(transform: Transform, draft: &mut Draft, tools: &mut Tools) {
    let bounds = draft.drawing.bounds();
    tools.selection.take_if(|selection| selection.region == bounds);
    match &mut tools.selection {
        Some(selection) => selection.transform(transform, &mut draft.drawing),
        None => reshape(draft, tools, |drawing| {
            *drawing = drawing.transformed(transform);
            Some(Relocation::Turned { transform, last: bounds.last() })
        }),
    }
}

/// Changes the whole board, and takes along all that names its cells and directions.
fn reshape(draft: &mut Draft, tools: &mut Tools, change: impl FnOnce(&mut Drawing) -> Option<Relocation>) {
    let before = draft.drawing.clone();
    let Some(relocation) = change(&mut draft.drawing) else { return };
    tools.locked = tools.locked.iter().filter_map(|&pos| relocation.cell(pos)).collect();
    let old = draft.level();
    let new = relocate::level(old, &before, &draft.drawing, relocation, &draft.mods);
    if (&new.records, &new.tests, &new.puzzle.options) != (&old.records, &old.tests, &old.puzzle.options) {
        *draft.change() = new;
    }
}
