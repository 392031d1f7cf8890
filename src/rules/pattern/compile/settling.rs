//! Works out what must change before a variant that has been applied everywhere can have an effect again.

use super::contradiction::layer_of;
use super::variant::{placed, wish_of};
use crate::rules::pattern::expand::{CellRule, Item};
use crate::rules::pattern::names::{Alias, Meaning, Names};
use crate::rules::pattern::syntax::Modifier;

/// What a variant leaves in the cells, as far as its left side does not ask for the same. While those items hold, a match that
/// has been applied has no further effect. `None` if that cannot be told from single items.
pub fn results<'a>(cells: &'a [CellRule], names: &Names) -> Option<Vec<&'a Item>> {
    if cells.iter().any(|cell| spoils_own_match(cell, names)) {
        return Some(Vec::new());
    }
    let mut results = Vec::new();
    for cell in cells {
        let is_kept = |item: &Item| {
            cell.right.iter().any(|it| (&it.meaning, wish_of(it)) == (&item.meaning, wish_of(item)))
        };
        let erases = cell.right.iter().any(|it| it.modifier == Modifier::No && !cell.left.contains(it));
        if placed(&cell.left).any(|item| wish_of(item).is_some() && !is_kept(item))
            || placed(&cell.left).any(|item| placed(&cell.right).all(|it| it.meaning != item.meaning))
            || erases && placed(&cell.right).next().is_some()
        {
            return None;
        }
        for item in cell.right.iter().filter(|item| !cell.left.contains(item)) {
            if matches!(item.modifier, Modifier::Random | Modifier::RandomDir)
                || matches!(item.meaning, Meaning::Trait(_))
            {
                return None;
            }
            results.push(item);
        }
    }
    Some(results)
}

/// Whether a cell cannot match any more once the variant has been applied to it.
fn spoils_own_match(cell: &CellRule, names: &Names) -> bool {
    let is_replaced = |item: &Item| {
        let Some(layer) = layer_of(item, names) else { return false };
        match cell.right.iter().find(|it| layer_of(it, names) == Some(layer)) {
            Some(after) if after.meaning == item.meaning => false,
            Some(after) => !includes(&item.meaning, &after.meaning),
            None => cell.right.iter().all(|it| it.modifier != Modifier::Random),
        }
    };
    let is_put = |item: &Item| {
        item.modifier == Modifier::No && placed(&cell.right).any(|it| includes(&item.meaning, &it.meaning))
    };
    cell.left.iter().any(|item| is_replaced(item) || is_put(item))
}

/// Whether a name stands for all that a kind's does.
fn includes(name: &Meaning, other: &Meaning) -> bool {
    match (name, other) {
        (Meaning::Kind(own), Meaning::Kind(kind)) => own == kind,
        (Meaning::Alias(Alias::Any(kinds)), Meaning::Kind(kind)) => kinds.contains(kind),
        _ => false,
    }
}
