//! Compiles one variant: its left side into tests of planes, and the difference between its sides into operations.

use super::contradiction::{clash, layer_of};
use super::{PlaneTable, settling};
use crate::rules::pattern::expand::{CellRule, Expanded, Item};
use crate::rules::pattern::names::{Alias, Meaning, Names};
use crate::rules::pattern::program::{
    Edit, ON_MAP, Operation, PlaneId, PlaneKey, Rule, Segment, Selector, Source, Spot, Test, Variant,
    WishChange,
};
use crate::rules::pattern::syntax::{Modifier, Wish};
use crate::world::{Fields, Tag, Vocabulary};

pub struct VariantCompiler<'a> {
    pub names: &'a Names,
    pub vocabulary: &'a Vocabulary,
    pub planes: &'a mut PlaneTable,
    pub rule: &'a Rule,
}

impl VariantCompiler<'_> {
    /// Fails, with the reason, if the right side has things that cannot share a cell.
    pub fn compile(mut self, expanded: &Expanded, rule: usize) -> Result<Variant, String> {
        let (brackets, spots) = self.compile_tests(&expanded.cells);
        let bound = self.bound_items(expanded, &spots);
        let mut edits = Vec::new();
        if self.rule.is_rigid || expanded.cells.iter().any(|cell| cell.left != cell.right) {
            for (cell, &spot) in expanded.cells.iter().zip(&spots) {
                if let Some(reason) = clash(&cell.right, self.names, self.vocabulary) {
                    return Err(reason);
                }
                let mut operations = self.removals(cell);
                operations.extend(self.additions(cell, &bound, brackets.len() > 1));
                if !operations.is_empty() {
                    edits.push(Edit {
                        spot,
                        operations,
                        spared: placed(&cell.right).filter_map(kind_of).collect(),
                    });
                }
            }
        }
        let sources = || {
            let operations = edits.iter().flat_map(|edit| &edit.operations);
            operations.filter_map(
                |operation| if let Operation::Put(source, _) = operation { Some(source) } else { None },
            )
        };
        let needs_room = sources().any(|source| self.may_be_solid(source));
        let needs_things = self.rule.has_condition
            || self.rule.has_action
            || sources().any(|it| matches!(it, Source::Like(_)));
        let bindings =
            bound.iter().filter(|_| needs_things).map(|&(spot, item)| (spot, self.plane(item))).collect();
        let mut required: Vec<_> =
            brackets.iter().flatten().flat_map(|it| &it.present).map(|it| it.plane).collect();
        required.sort_by_key(|&plane| (self.planes.keys[plane as usize].wish.is_some(), plane));
        required.dedup();
        required.retain(|&plane| plane != ON_MAP);
        let is_predictable = !(needs_room || needs_things || self.rule.has_commands || self.rule.is_rigid);
        let results = settling::results(&expanded.cells, self.names).filter(|_| is_predictable);
        let results = results.map(|items| {
            items.iter().map(|item| (self.plane(item), item.modifier != Modifier::No)).collect()
        });
        Ok(Variant {
            rule,
            group: 0,
            dir: expanded.dir,
            required,
            brackets,
            edits,
            changes: self.changed_kinds(&expanded.cells),
            bindings,
            needs_room,
            results,
        })
    }

    /// The kinds of the items that are on one side only, except for what the left side rules out.
    fn changed_kinds(&self, cells: &[CellRule]) -> Vec<Tag> {
        let mut kinds = Vec::new();
        for CellRule { left, right, .. } in cells {
            let gone = placed(left).filter(|item| !right.contains(item));
            for item in gone.chain(right.iter().filter(|item| self.rule.is_rigid || !left.contains(item))) {
                kinds.extend(self.kinds_of(&item.meaning));
            }
        }
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    /// The segments of each bracket, and the spot of each cell.
    fn compile_tests(&mut self, cells: &[CellRule]) -> (Vec<Vec<Segment>>, Vec<Spot>) {
        let (mut brackets, mut spots) = (Vec::new(), Vec::new());
        for cells in cells.chunk_by(|one, other| one.bracket == other.bracket) {
            let (mut segments, mut segment) = (Vec::new(), Segment::default());
            for cell in cells {
                let offset = segment.length;
                spots.push(Spot { bracket: cell.bracket, segment: segments.len(), offset });
                if cell.is_ellipsis {
                    segments.extend(Some(std::mem::take(&mut segment)).filter(|it| it.length > 0));
                    continue;
                }
                for item in &cell.left {
                    let tests = if item.modifier == Modifier::No {
                        &mut segment.absent
                    } else {
                        &mut segment.present
                    };
                    tests.push(Test { offset, plane: self.plane(item) });
                }
                if placed(&cell.left).next().is_none() {
                    segment.present.push(Test { offset, plane: ON_MAP });
                }
                segment.length += 1;
            }
            segments.push(segment);
            brackets.push(segments);
        }
        (brackets, spots)
    }

    /// The left items that match a thing, in the order in which they were written.
    fn bound_items<'e>(&self, expanded: &'e Expanded, spots: &[Spot]) -> Vec<(Spot, &'e Item)> {
        let mut cells: Vec<_> = expanded.cells.iter().zip(spots).collect();
        if expanded.is_reversed {
            cells.reverse();
            cells.sort_by_key(|(cell, _)| cell.bracket);
        }
        cells.into_iter().flat_map(|(cell, &spot)| placed(&cell.left).map(move |item| (spot, item))).collect()
    }

    fn removals(&mut self, cell: &CellRule) -> Vec<Operation> {
        let mut operations = Vec::new();
        for item in placed(&cell.left) {
            if self.counterpart(item, &cell.right).is_none() {
                operations.push(match layer_of(item, self.names) {
                    Some(layer) => Operation::ClearLayer(layer),
                    None => Operation::Take {
                        plane: self.plane(item),
                        leaves_wish: item.modifier == Modifier::None,
                    },
                });
            }
        }
        for item in cell.right.iter().filter(|item| item.modifier == Modifier::No) {
            if !cell.left.contains(item) {
                operations.push(Operation::Erase(self.plane(item)));
            }
        }
        operations
    }

    /// The operations that put things in a cell or change their wishes. Where brackets can lie on one another, an earlier one
    /// may have changed the cell, so a thing on a collision layer is put back even if both sides have it.
    fn additions(&mut self, cell: &CellRule, bound: &[(Spot, &Item)], can_overlap: bool) -> Vec<Operation> {
        let mut operations = Vec::new();
        for item in placed(&cell.right) {
            let (before, layer) = (self.counterpart(item, &cell.left), layer_of(item, self.names));
            let wish = match item.modifier {
                Modifier::Wish(wish) => WishChange::Set(wish),
                Modifier::RandomDir => WishChange::RandomDir,
                _ if before.is_some_and(|it| wish_of(it).is_some_and(|it| it != Wish::Stationary)) => {
                    WishChange::Drop
                }
                _ => WishChange::Keep,
            };
            let kept = before.filter(|before| before.meaning == item.meaning);
            let is_same =
                wish == WishChange::Keep || kept == Some(item) && !self.rule.is_rigid && !can_overlap;
            operations.push(match (&item.meaning, kept, layer) {
                (&Meaning::Kind(kind), None, _) => Operation::Put(Source::Kind(kind), wish),
                (&Meaning::Kind(kind), _, Some(_)) if can_overlap => Operation::Put(Source::Kind(kind), wish),
                (_, Some(_), _) if is_same => continue,
                (_, _, Some(layer)) => Operation::SteerLayer(layer, wish),
                (_, Some(kept), None) => Operation::Steer(self.plane(kept), wish),
                (meaning, None, None) => {
                    let binding = bound.iter().position(|(_, left)| left.meaning == *meaning);
                    Operation::Put(Source::Like(binding.expect("expanding refuses an unclear name")), wish)
                }
            });
        }
        let mut drawn = Vec::new();
        for item in cell.right.iter().filter(|item| item.modifier == Modifier::Random) {
            drawn.extend(self.kinds_of(&item.meaning));
        }
        drawn.sort_unstable();
        drawn.dedup();
        if !drawn.is_empty() {
            operations.push(Operation::Put(Source::Random(drawn), WishChange::Drop));
        }
        operations
    }

    /// The item on the other side of a cell that is about the same thing, or the same collision layer.
    fn counterpart<'i>(&self, item: &Item, others: &'i [Item]) -> Option<&'i Item> {
        let layer = layer_of(item, self.names);
        placed(others)
            .find(|it| it.meaning == item.meaning || layer.is_some() && layer_of(it, self.names) == layer)
    }

    fn plane(&mut self, item: &Item) -> PlaneId {
        let selector = match &item.meaning {
            Meaning::Trait(tag) => Selector::Trait(*tag),
            meaning => {
                let mut kinds = self.kinds_of(meaning);
                kinds.sort_unstable();
                Selector::Kinds(kinds.into())
            }
        };
        self.planes.id(PlaneKey { selector, wish: wish_of(item) })
    }

    /// The kinds that a name stands for. For a trait, those that start with it.
    fn kinds_of(&self, meaning: &Meaning) -> Vec<Tag> {
        match meaning {
            Meaning::Kind(kind) => vec![*kind],
            Meaning::Alias(Alias::Any(kinds) | Alias::All(kinds)) => kinds.to_vec(),
            Meaning::Trait(tag) => self
                .vocabulary
                .tags()
                .filter(|&it| self.vocabulary.is_kind(it) && self.starts_with(it, *tag))
                .collect(),
        }
    }

    fn starts_with(&self, kind: Tag, tag: Tag) -> bool {
        self.vocabulary.tags_of(kind, &Fields::default()).has(tag)
    }

    /// Whether a source may give a solid thing that is on no collision layer.
    fn may_be_solid(&self, source: &Source) -> bool {
        let is_solid =
            |kind: &Tag| !self.names.layers.contains_key(kind) && self.starts_with(*kind, Tag::SOLID);
        match source {
            Source::Kind(kind) => is_solid(kind),
            Source::Random(kinds) => kinds.iter().any(is_solid),
            Source::Like(_) => true,
        }
    }
}

/// The items that stand for a thing in the cell.
pub fn placed(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| !matches!(item.modifier, Modifier::No | Modifier::Random))
}

pub fn wish_of(item: &Item) -> Option<Wish> {
    if let Modifier::Wish(wish) = item.modifier { Some(wish) } else { None }
}

fn kind_of(item: &Item) -> Option<Tag> {
    if let Meaning::Kind(kind) = item.meaning { Some(kind) } else { None }
}
