//! What keys and buttons do to the board and the tools, in one step.

use super::brush;
use super::draft::Draft;
use super::selection::Selection;
use super::tools::Tools;
use crate::app::ports::Clipboard;
use crate::controls::{Editing, Tool};
use crate::language::t;
use crate::level::drawing::{Drawing, Transform};
use crate::level::is_floor;

/// An error is the reason why nothing was done, in words for the author.
pub fn obey(
    editing: Editing,
    draft: &mut Draft,
    tools: &mut Tools,
    clipboard: &mut dyn Clipboard,
) -> Result<(), String> {
    let (region, drawing) = (tools.region(), &mut draft.drawing);
    match editing {
        Editing::Type(glyph) if is_floor(glyph) => brush::paint(draft, region.cells(), &[]),
        Editing::Type(glyph) => {
            let unknown = || t!("editor-no-glyph", glyph = glyph.escape_debug().to_string());
            tools.palette.choose(drawing.glossary().glyphs.get(&glyph).ok_or_else(unknown)?);
            brush::apply(draft, region.cells(), |drawing, pos| drawing.set_glyph(pos, glyph));
        }
        Editing::Delete | Editing::Backspace => drawing.clear(region),
        Editing::Extend(dir) => tools.extend(dir, draft),
        Editing::Nudge(dir) => match &mut tools.selection {
            Some(selection) => selection.move_to(region.corner.next(dir), drawing),
            None => drawing.grow(dir),
        },
        Editing::Grow(dir) => drawing.grow(dir),
        Editing::Shrink(dir) => drawing.shrink(dir),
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
        Editing::Copy => tools.clip.copy(drawing.copy(region), clipboard),
        Editing::Cut => {
            tools.clip.copy(drawing.copy(region), clipboard);
            drawing.clear(region);
        }
        Editing::Paste => {
            let piece = tools.clip.paste(drawing, clipboard)?;
            (tools.tool, tools.selection) =
                (Tool::Select, Some(Selection::paste(drawing, piece, region.corner)));
        }
        Editing::Mirror => turn(Transform::Mirror, drawing, tools),
        Editing::Flip => turn(Transform::Flip, drawing, tools),
        Editing::Rotate => turn(Transform::Rotate, drawing, tools),
        _ => {}
    }
    Ok(())
}

/// Turns the selection, or else the whole board.
fn turn(transform: Transform, drawing: &mut Drawing, tools: &mut Tools) {
    let bounds = drawing.bounds();
    tools.selection.take_if(|selection| selection.region == bounds);
    match &mut tools.selection {
        Some(selection) => selection.transform(transform, drawing),
        None => {
            *drawing = drawing.transformed(transform);
            tools.locked = tools.locked.iter().map(|&pos| transform.place(pos, bounds.last())).collect();
        }
    }
}
