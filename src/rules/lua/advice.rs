//! Advice that names the bundled mod which a level lacks.

use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use super::Interpreter;
use crate::level::Level;
use crate::problem::{Problem, Source, did_you_mean};
use crate::rules::host::Host;
use crate::rules::mod_files::ModFiles;
use crate::rules::model::Declaration;

/// What a mod can declare that a level refers to.
#[derive(PartialEq)]
enum Declared {
    KindOrTrait(String),
    Glyph(char),
}

/// What the bundled mods declare, each with its mod's name. They are run when advice is first needed.
static DECLARED: LazyLock<Vec<(Declared, String)>> = LazyLock::new(|| run_bundled().unwrap_or_default());

fn run_bundled() -> Result<Vec<(Declared, String)>, Problem> {
    let (files, level) = (ModFiles::bundled_only(), Arc::new(Level::new(Source::new("", ""), 0, Vec::new())));
    let (lua, mut all) = (Interpreter::new(&Rc::new(Host::new(1)), &level, &files)?, Vec::new());
    for name in files.names(Path::new("")) {
        for (_, declaration) in lua.run(files.find(&name, Path::new(""))?)?.declarations {
            let declared = match declaration {
                Declaration::Kind(tag, _) | Declaration::Trait(tag) => Declared::KindOrTrait(tag),
                Declaration::Glyph(glyph, _) => Declared::Glyph(glyph),
                _ => continue,
            };
            all.push((declared, name.clone()));
        }
    }
    Ok(all)
}

/// The bundled mods that declare something, in words.
fn mods_with(wanted: &Declared) -> Option<String> {
    let mods = DECLARED.iter().filter(|(declared, _)| declared == wanted);
    let names: Vec<_> = mods.map(|(_, name)| format!("`{name}`")).collect();
    if names.is_empty() { None } else { Some(names.join(" or ")) }
}

pub fn mods_with_glyph(glyph: char) -> Option<String> {
    mods_with(&Declared::Glyph(glyph))
}

/// Advice for a kind or trait that the rules do not have.
pub fn advise_on_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    match mods_with(&Declared::KindOrTrait(name.into())) {
        Some(mods) => Some(format!("add the mod {mods} to the level's `rules`, or to a mod's `needs`")),
        None => did_you_mean(name, known),
    }
}
