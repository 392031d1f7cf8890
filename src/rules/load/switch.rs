//! Switches a mod off, to find out whether a level needs it.

use crate::problem::Problem;
use crate::rules::model::{Declaration, HookKind, Mod};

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
