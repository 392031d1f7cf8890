//! Switches off a mod or a part of one, to find out whether a level needs it.

use crate::level::{ModPart, PartSort};
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::mod_files::is_bundled;
use crate::rules::model::{Declaration, HookKind, Mod, ModLine};

/// Strips a mod down to its kinds, traits and glyphs. It fails where that would prove nothing.
pub fn switch_off(mods: &mut [Mod], name: &str) -> Result<(), Problem> {
    let declares = |own: bool, test: fn(&Declaration) -> bool| {
        let owners = mods.iter().filter(|owner| (owner.name == name) == own);
        owners.flat_map(|owner| &owner.declarations).any(|(_, made)| test(made))
    };
    let is_objective = |made: &Declaration| matches!(made, Declaration::Objective { .. });
    if declares(true, gives_control)
        || !declares(true, acts)
        || declares(true, is_objective) && !declares(false, is_objective)
        || mods.iter().any(|other| other.needs.iter().any(|needed| needed == name))
    {
        return Err(Problem::new(format!("the mod `{name}` cannot be switched off")));
    }
    for owner in mods.iter_mut().filter(|owner| owner.name == name) {
        owner.declarations.retain(|(_, made)| {
            matches!(
                made,
                Declaration::Trait(_)
                    | Declaration::Kind(..)
                    | Declaration::Glyph(..)
                    | Declaration::Alias { .. }
                    | Declaration::CollisionLayer(_)
            )
        });
    }
    Ok(())
}

/// The rules and hooks of the author's own mods, and their kinds that are on the board.
pub fn own_parts(mods: &[Mod], host: &Host) -> Vec<ModPart> {
    let (world, mut parts) = (host.world.borrow(), Vec::new());
    let is_on_board = |name: &str| world.vocabulary.tag(name).is_some_and(|kind| world.count(kind) > 0);
    // The first mod is the prelude.
    for owner in mods[1..].iter().filter(|owner| !is_bundled(&owner.source.path)) {
        for part in owner.declarations.iter().filter_map(|(place, made)| part_of(*place, made, host)) {
            if (part.sort != PartSort::Kind || is_on_board(&part.name)) && !parts.contains(&part) {
                parts.push(part);
            }
        }
    }
    parts
}

/// Switches off a rule or a hook. A kind stays declared.
pub fn omit(mods: &mut [Mod], part: &ModPart, host: &Host) {
    for owner in mods {
        owner.declarations.retain_mut(|(place, made)| {
            let is_omitted = part_of(*place, made, host).as_ref() == Some(part);
            if let Declaration::Rule(rule) = made {
                rule.is_off = is_omitted;
            }
            !is_omitted || part.sort != PartSort::Hook
        });
    }
}

fn part_of(place: ModLine, made: &Declaration, host: &Host) -> Option<ModPart> {
    let (sort, name) = match made {
        // The two ends of a loop have no brackets.
        Declaration::Rule(rule) if rule.text.contains('[') => (PartSort::Rule, rule.text.trim()),
        Declaration::Hook { event, input, .. } if acts(made) && !input.is_note => {
            (PartSort::Hook, HookKind::ALL[*event as usize].1)
        }
        Declaration::Kind(name, _) if !gives_control(made) => (PartSort::Kind, name.as_str()),
        _ => return None,
    };
    let source = host.sources.source(place);
    let (file, line) = source.written_at(place.line as usize);
    Some(ModPart { sort, name: name.to_owned(), file: file.path.clone(), line })
}

fn gives_control(made: &Declaration) -> bool {
    match made {
        Declaration::Kind(_, traits) => traits.with.iter().any(|name| name == "controlled"),
        _ => matches!(made, Declaration::Selection(..)),
    }
}

/// Whether a declaration bears on play in a way that switching off takes away.
fn acts(made: &Declaration) -> bool {
    match made {
        Declaration::Hook { event, .. } => *event != HookKind::Validate,
        Declaration::Extension(_, it) => it.with.len() + it.without.len() + it.fields.iter().len() > 0,
        Declaration::Tick(_) => true,
        Declaration::Rule(_) | Declaration::Turns(_) => true,
        Declaration::Rim { open, .. } => *open,
        _ => matches!(made, Declaration::Objective { .. } | Declaration::Action(_) | Declaration::Heights(_)),
    }
}
