//! Finds the reason why a variant can never match.

use crate::rules::pattern::expand::{Expanded, Item};
use crate::rules::pattern::names::{Alias, Meaning, Names};
use crate::rules::pattern::syntax::Modifier;
use crate::world::{Fields, Tag, Vocabulary};

/// The collision layer of the thing that an item matches or puts down.
pub fn layer_of(item: &Item, names: &Names) -> Option<u16> {
    match &item.meaning {
        _ if matches!(item.modifier, Modifier::No | Modifier::Random) => None,
        Meaning::Kind(kind) => names.layers.get(kind).copied(),
        Meaning::Alias(Alias::Any(kinds)) => names.common_layer(kinds),
        _ => None,
    }
}

/// Says which two items of one side of a cell are on the same collision layer.
pub fn clash(items: &[Item], names: &Names, vocabulary: &Vocabulary) -> Option<String> {
    let (one, other) = pairs(items).find(|(one, other)| {
        layer_of(one, names).is_some_and(|layer| layer_of(other, names) == Some(layer))
    })?;
    let (one, other) = (name(one, vocabulary), name(other, vocabulary));
    Some(format!("`{one}` and `{other}` are on one collision layer, so they cannot share a cell"))
}

/// A left cell asks for two things of one collision layer.
pub fn shared_layer(variant: &Expanded, names: &Names, vocabulary: &Vocabulary) -> Option<String> {
    variant.cells.iter().find_map(|cell| clash(&cell.left, names, vocabulary))
}

/// A left cell asks for what does not go together, unless a field changes a thing's traits.
pub fn in_a_cell(variant: &Expanded, vocabulary: &Vocabulary) -> Option<String> {
    let has = |kind: Tag, tag: Tag| vocabulary.tags_of(kind, &Fields::default()).has(tag);
    for (one, other) in variant.cells.iter().flat_map(|cell| pairs(&cell.left)) {
        let (one, other) = if one.modifier == Modifier::No { (other, one) } else { (one, other) };
        let names = || (name(one, vocabulary), name(other, vocabulary));
        match (one.modifier, &one.meaning, other.modifier, &other.meaning) {
            (Modifier::No, ..) => {}
            (_, wanted, Modifier::No, barred) => {
                let is_barred = match (wanted, barred) {
                    (Meaning::Kind(kind), Meaning::Trait(tag)) => has(*kind, *tag),
                    (Meaning::Kind(kind), Meaning::Alias(Alias::Any(kinds))) => kinds.contains(kind),
                    _ => wanted == barred,
                };
                if is_barred {
                    return Some(format!("one cell is to have `{}`, and `no {}`", names().0, names().1));
                }
            }
            (_, &Meaning::Kind(first), _, &Meaning::Kind(second)) => {
                let are_solid = has(first, Tag::SOLID) && has(second, Tag::SOLID);
                if first != second && are_solid && vocabulary.height_field.is_none() {
                    let (one, other) = names();
                    return Some(format!("`{one}` and `{other}` are solid, so they cannot share a cell"));
                }
            }
            _ => {}
        }
    }
    None
}

fn pairs(items: &[Item]) -> impl Iterator<Item = (&Item, &Item)> {
    items.iter().enumerate().flat_map(|(at, one)| items[at + 1..].iter().map(move |other| (one, other)))
}

fn name<'a>(item: &'a Item, vocabulary: &'a Vocabulary) -> &'a str {
    match &item.meaning {
        Meaning::Kind(tag) | Meaning::Trait(tag) => vocabulary.name(*tag),
        Meaning::Alias(Alias::Any(kinds) | Alias::All(kinds)) => &kinds.name,
    }
}
