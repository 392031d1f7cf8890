//! The open levels as the level matcher sees them.

use std::rc::Rc;

use crate::level::Level;
use crate::store::Identity;

pub fn identities(levels: &[Rc<Level>]) -> Vec<Identity> {
    levels.iter().map(|level| Identity::of(&level.origin.source.path.to_string_lossy(), level)).collect()
}
