//! The mods that the level could have, and the options of those that it has.

use std::collections::BTreeSet;

use super::super::draft::Draft;
use super::super::form::Entry;
use super::values;
use crate::app::ports::jobs::{Jobs, Task};
use crate::language::t;
use crate::level::{Level, OptionValue, Rule, Setting};
use crate::render::{Control, Tone};
use crate::rules::{Listing, ModOption};
use crate::world::Value;

/// The level's mods come first, and then the user's. A row does not move when it is switched.
pub struct Catalog(Task<Vec<Listing>>);

impl Catalog {
    pub fn new(draft: &Draft, jobs: &dyn Jobs) -> Self {
        let (mods, level) = (draft.mods.clone(), draft.level().clone());
        Self(Task::spawn(jobs, move |_, reply| {
            let mut listings = Listing::all(&mods, &level.origin.source.path);
            for Rule { name, .. } in &level.puzzle.rules {
                if listings.iter().all(|listing| listing.name != *name) {
                    listings.push(Listing { name: name.clone(), ..Listing::default() });
                }
            }
            let in_use = in_use(&level, &listings);
            listings.sort_by_key(|listing| (!in_use.contains(&listing.name), listing.path.is_none()));
            reply(listings);
        }))
    }

    pub fn poll(&mut self) -> bool {
        self.0.poll()
    }

    pub fn entries(&self, level: &Level) -> Vec<Entry> {
        let Some(listings) = &self.0.answer else { return vec![Entry::text(t!("searching"), Tone::Neutral)] };
        let (in_use, mut entries) = (in_use(level, listings), Vec::new());
        for listing in listings {
            let (name, is_named) =
                (listing.name.clone(), level.puzzle.rules.iter().any(|rule| rule.name == listing.name));
            let is_needed = in_use.contains(&name) && !is_named;
            let label = if is_needed { t!("editor-needed", name = &name) } else { name.clone() };
            let about = listing.fault.as_ref().map_or(&*listing.about, |fault| fault.message());
            let switch = Entry::new(label, Control::Switch(is_named)).note(about);
            entries.push(switch.adjusts(move |draft, _| toggle(draft.change(), &name)));
            if is_named || is_needed {
                entries.extend(
                    listing.options.iter().map(|it| option(&listing.name, it, level).note(&it.about)),
                );
            }
        }
        entries
    }
}

/// The mods that a level names, and those that they need.
fn in_use(level: &Level, listings: &[Listing]) -> BTreeSet<String> {
    let (mut names, mut open) =
        (BTreeSet::new(), Vec::from_iter(level.puzzle.rules.iter().map(|rule| &rule.name)));
    while let Some(name) = open.pop() {
        if names.insert(name.clone()) {
            open.extend(
                listings.iter().filter(|listing| listing.name == *name).flat_map(|listing| &listing.needs),
            );
        }
    }
    names
}

fn toggle(level: &mut Level, name: &str) {
    let (puzzle, line) = (&mut level.puzzle, Some(level.origin.line));
    if puzzle.rules.iter().any(|rule| rule.name == name) {
        puzzle.rules.retain(|rule| rule.name != name);
        puzzle.options.retain(|setting| setting.mod_name != name);
    } else {
        puzzle.rules.push(Rule { name: name.into(), line });
    }
}

fn option(mod_name: &str, option: &ModOption, level: &Level) -> Entry {
    let (mod_name, key, label) = (mod_name.to_owned(), option.name.clone(), format!("› {}", option.name));
    let value = option.value(&mod_name, level).unwrap_or_else(|_| option.default.clone());
    let set = move |draft: &mut Draft, value| {
        let level = draft.change();
        level.puzzle.options.retain(|setting| setting.mod_name != mod_name || setting.key != key);
        level.puzzle.options.push(Setting {
            mod_name: mod_name.clone(),
            key: key.clone(),
            value,
            line: Some(level.origin.line),
        });
    };
    match value {
        OptionValue::One(value) => {
            let usual = option.default.clone();
            values::entry(&label, &value, &option.choices, move |draft, new| {
                set(draft, new.map_or(usual.clone(), OptionValue::One))
            })
        }
        OptionValue::List(names) => {
            let names: Vec<_> = names.iter().map(Value::to_string).collect();
            let split = |text: &str| {
                text.split([',', ' ']).filter(|name| !name.is_empty()).map(Value::from).collect()
            };
            Entry::new(label, Control::Field(names.join(", ")))
                .writes(move |draft, text| set(draft, OptionValue::List(split(text))))
        }
    }
}
