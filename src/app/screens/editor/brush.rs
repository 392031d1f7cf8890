//! Puts things on the board of a draft.

use super::draft::Draft;
use crate::level::ThingSpec;
use crate::level::drawing::Drawing;
use crate::world::Pos;

/// Paints cells as the mouse does: a single thing joins what it can share a cell with.
pub fn paint(draft: &mut Draft, cells: impl IntoIterator<Item = Pos>, pile: &[ThingSpec]) {
    apply(draft, cells, |drawing, pos| match pile {
        [] => drawing.set_pile(pos, pile),
        [thing] => drawing.lay(pos, thing),
        _ => drawing.cover(pos, pile),
    });
}

/// Changes each of some cells. If that makes one player too many, the last one is kept.
pub fn apply(draft: &mut Draft, cells: impl IntoIterator<Item = Pos>, change: impl Fn(&mut Drawing, Pos)) {
    let mut newest = None;
    for pos in cells {
        let had_player = player_at(&draft.drawing, pos).is_some();
        change(&mut draft.drawing, pos);
        if !had_player && let Some(player) = player_at(&draft.drawing, pos) {
            newest = Some((pos, player));
        }
    }
    let Some((kept, player)) = newest else { return };
    let mut alone = draft.drawing.clone();
    for pos in alone.bounds().cells().filter(|&pos| pos != kept) {
        if let Some(other) = player_at(&alone, pos).filter(|other| other.kind == player.kind) {
            alone.remove(pos, &other);
        }
    }
    // Only the rules know how many they allow.
    let fault = |drawing| draft.sketch_of(drawing).fault.map(|fault| fault.message().to_owned());
    if !alone.is_like(&draft.drawing)
        && fault(&draft.drawing).is_some_and(|crowded| fault(&alone) != Some(crowded))
    {
        draft.drawing = alone;
    }
}

fn player_at(drawing: &Drawing, pos: Pos) -> Option<ThingSpec> {
    drawing.pile(pos).iter().find(|thing| drawing.glyph_table().is_controlled(thing)).cloned()
}
