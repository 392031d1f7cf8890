//! Finds the rules that only decorate: nothing that bears on a win can read what they write.

use rustc_hash::FxHashSet;

use super::program::{Operation, Program, Selector, Source, Variant, WishChange};
use crate::world::Tag;

impl Program {
    /// The variants that change no collision layer which matters. The layers of `needed` kinds matter, and so do those that are
    /// read by a variant which changes one that matters, or has a command. It holds only where things move by layers.
    pub fn decorative_variants(&self, needed: impl Iterator<Item = Tag>) -> Vec<usize> {
        let layers = |kinds: &mut dyn Iterator<Item = Tag>| {
            kinds.map(|kind| self.layer(kind)).collect::<Option<FxHashSet<_>>>()
        };
        let (mut reads, mut writes) = (Vec::new(), Vec::new());
        for variant in &self.variants {
            let mut read = Vec::new();
            for (plane, _) in variant.watched() {
                let Selector::Kinds(kinds) = &self.planes[plane as usize].selector else { return Vec::new() };
                read.extend_from_slice(kinds);
            }
            reads.push(layers(&mut read.into_iter()));
            writes.push(layers(&mut variant.changes.iter().copied()));
        }
        let all = |sets: Vec<Option<FxHashSet<u16>>>| sets.into_iter().collect::<Option<Vec<_>>>();
        let (Some(reads), Some(writes), Some(mut matter)) =
            (all(reads), all(writes), layers(&mut { needed }))
        else {
            return Vec::new();
        };
        let mut decorative: Vec<_> = (0..self.variants.len()).collect();
        // All rules draw from one stream of random numbers.
        let mut chance_matters = false;
        loop {
            let count = decorative.len();
            decorative.retain(|&index| {
                let variant = &self.variants[index];
                let bears_on_play = self.steers_turn(variant)
                    || !writes[index].is_disjoint(&matter)
                    || chance_matters && self.is_random(variant);
                if bears_on_play {
                    matter.extend(
                        reads[index]
                            .iter()
                            .chain(writes[index].iter().filter(|_| self.rules[variant.rule].is_rigid)),
                    );
                    chance_matters |= self.is_random(variant);
                }
                !bears_on_play
            });
            if decorative.len() == count {
                return decorative;
            }
        }
    }

    /// The kinds that rules put down, remove or steer.
    pub fn changed_kinds(&self) -> impl Iterator<Item = Tag> {
        self.variants.iter().flat_map(|variant| &variant.changes).copied()
    }

    /// Whether a variant can affect a turn other than through the cells that it changes.
    fn steers_turn(&self, variant: &Variant) -> bool {
        let rule = &self.rules[variant.rule];
        let commands = &rule.commands;
        rule.is_rigid
            || commands.again
            || commands.cancel
            || commands.checkpoint
            || commands.restart
            || commands.win
    }

    fn is_random(&self, variant: &Variant) -> bool {
        let draws = |operation: &Operation| match operation {
            Operation::Put(Source::Random(_), _) => true,
            Operation::Put(_, wish) | Operation::Steer(_, wish) | Operation::SteerLayer(_, wish) => {
                *wish == WishChange::RandomDir
            }
            _ => false,
        };
        self.groups[variant.group].is_random
            || variant.edits.iter().flat_map(|edit| &edit.operations).any(draws)
    }
}
