//! From a level's list of mods to a rulebook and a populated world.

mod board;
mod catalog;
mod ignored;
mod legend;
mod loader;
mod merge;
mod switch;

use std::rc::Rc;
use std::sync::Arc;

pub use board::populate;
pub use catalog::Listing;
pub use legend::Legend;

use super::host::Host;
use super::lua::Interpreter;
use super::mod_files::ModFiles;
use crate::level::Level;
use crate::problem::Problem;
use loader::Loader;

/// Runs a level's mods, and sets its things out. No hook has run yet.
pub fn load(level: &Arc<Level>, files: &ModFiles) -> Result<(Rc<Host>, Interpreter, Legend), Problem> {
    let host = Rc::new(Host::new(level.width() * level.height()));
    let lua = Interpreter::new(&host, level, files)?;
    let mods = Loader { host: &host, lua: &lua, level, files }.load()?;
    let (book, vocabulary) = merge::merge(&mods, level, &host)?;
    ignored::Merged { mods: &mods, level, book: &book, vocabulary: &vocabulary }.warn_of_ignored(&host);
    let legend = Legend::new(&mods, level, &host, &book, &vocabulary)?;
    let world = populate(level, &book, &legend, vocabulary)?;
    host.begin(book, world);
    Ok((host, lua, legend))
}
