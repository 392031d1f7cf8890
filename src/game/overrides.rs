//! What the command line adds to every level.

use crate::level::{Level, Rule, Setting};

/// Extra mods, options and a seed.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub mods: Vec<String>,
    pub options: Vec<Setting>,
    pub seed: Option<u64>,
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.mods.is_empty() && self.options.is_empty() && self.seed.is_none()
    }

    pub fn apply(&self, level: &Level) -> Level {
        let mut level = level.clone();
        for name in &self.mods {
            level.rules.retain(|rule| rule.name != *name);
            level.rules.push(Rule { name: name.clone(), line: None });
        }
        level.options.extend(self.options.iter().cloned());
        level.seed = self.seed.or(level.seed);
        level
    }
}
