//! The references to engine objects that mods hold, and the names that those have in the API.

use crate::world::{Cell, Dir, ThingId};

/// A reference to an engine object, such as a thing or a cell, that Lua holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Thing(ThingId),
    Cell(Cell),
    Dir(Dir),
    /// The serial of the hook's call that was given the move.
    Move(u32),
}

impl Handle {
    /// The largest number that fits beside a handle's type, on 32-bit machines too.
    pub const MAX_PAYLOAD: u32 = u32::MAX >> 3;

    pub fn noun(self) -> &'static str {
        match self {
            Self::Thing(_) => "thing",
            Self::Cell(_) => "cell",
            Self::Dir(_) => "direction",
            Self::Move(_) => "move",
        }
    }
}

/// The read-only properties of each sort of handle.
pub const PROPERTIES: [(&str, &[&str]); 4] = [
    ("thing", &["kind", "cell", "x", "y", "index"]),
    ("cell", &["x", "y"]),
    ("direction", &["x", "y", "name", "back", "left", "right"]),
    ("move", &["thing", "from", "to", "dir", "start", "cause", "leader", "by", "height"]),
];

/// The methods of each sort of handle. No field can have one of these names.
pub const METHODS: [(&str, &[&str]); 3] = [
    ("thing", &["is", "can", "go", "slide", "teleport", "swap", "remove"]),
    ("cell", &["has", "find", "all", "neighbor", "walled", "step"]),
    ("move", &["need", "want", "veto"]),
];

/// Whether a name is taken, so that no field can have it.
pub fn is_reserved(name: &str) -> bool {
    name.starts_with('\0')
        || PROPERTIES[0].1.contains(&name)
        || METHODS.iter().any(|(_, names)| names.contains(&name))
}
