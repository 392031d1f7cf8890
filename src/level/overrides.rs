//! What the command line, or a game, adds to every level.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use crate::level::{Level, OptionValue, Rule, Setting, Standings};

/// Extra mods, options and a seed.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub mods: Vec<String>,
    pub options: Vec<Setting>,
    pub seed: Option<u64>,
    /// Standings do not change a level's puzzle, and so are no part of the name.
    pub standings: Option<Arc<Standings>>,
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.mods.is_empty() && self.options.is_empty() && self.seed.is_none()
    }

    /// A name for the overrides, whatever their order, and empty for none. Progress is kept under it.
    pub fn name(&self) -> String {
        let stem = |name| Path::new(name).file_stem().unwrap_or_default().display();
        let mods: BTreeSet<_> = self.mods.iter().map(|name| format!("mod {}\n", stem(name))).collect();
        let options: BTreeMap<_, _> =
            self.options.iter().map(|setting| ((&setting.mod_name, &setting.key), &setting.value)).collect();
        let options = options.into_iter().map(|((name, key), value)| {
            let values: Vec<_> = match value {
                OptionValue::One(value) => vec![value.to_string()],
                OptionValue::List(values) => values.iter().map(ToString::to_string).collect(),
            };
            format!("option {name}.{key}={}\n", values.join(","))
        });
        mods.into_iter().chain(options).chain(self.seed.map(|seed| format!("seed {seed}\n"))).collect()
    }

    pub fn apply(&self, level: &Level) -> Level {
        let mut level = level.clone();
        for name in &self.mods {
            level.puzzle.rules.retain(|rule| rule.name != *name);
            level.puzzle.rules.push(Rule { name: name.clone(), line: None });
        }
        level.puzzle.options.extend(self.options.iter().cloned());
        level.puzzle.standings.clone_from(&self.standings);
        level.puzzle.seed = self.seed.or(level.puzzle.seed);
        level
    }
}
