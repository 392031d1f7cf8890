//! Makes a level's options, stored moves and tests follow its board when that is turned or resized.

use std::sync::Arc;

use super::expectations::Expectations;
use super::inputs::Inputs;
use crate::level::drawing::{Drawing, Relocation};
use crate::level::{Level, OptionValue, Setting};
use crate::rules::{ModFiles, declared_options};
use crate::world::Value;

/// The level with the board `after`, which a relocation has made of its board `before`.
pub fn level(
    level: &Level,
    before: &Drawing,
    after: &Drawing,
    relocation: Relocation,
    mods: &ModFiles,
) -> Level {
    let (old, mut new) = (before.put_into(level), after.put_into(level));
    if matches!(relocation, Relocation::Turned { .. }) {
        turn_options(&mut new, relocation, mods);
    }
    if old.records.is_empty() && old.tests.is_empty() {
        return new;
    }
    let inputs = Inputs::new(&old, &new, relocation, mods);
    for record in &mut new.records {
        record.moves = inputs.rewrite(&record.moves);
    }
    let expectations = Expectations { old: &old, new: &new, before, after, relocation, mods };
    let tests =
        old.tests.iter().map(|test| expectations.rewrite(test, inputs.rewrite(&test.moves))).collect();
    Level { tests, ..new }
}

/// Turns the options that are directions, such as that of gravity, also where the level leaves them unset.
fn turn_options(level: &mut Level, relocation: Relocation, mods: &ModFiles) {
    for (mod_name, option) in declared_options(&Arc::new(level.clone()), mods).unwrap_or_default() {
        if let Ok(OptionValue::One(Value::Dir(dir))) = option.value(&mod_name, level)
            && relocation.dir(dir) != dir
        {
            let key = option.name;
            let value = OptionValue::One(relocation.dir(dir).name().into());
            level.puzzle.options.retain(|setting| setting.mod_name != mod_name || setting.key != key);
            level.puzzle.options.push(Setting { mod_name, key, value, line: Some(level.origin.line) });
        }
    }
}
