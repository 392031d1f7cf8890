//! The traits that the host acts on by itself.

use crate::world::{Tag, Vocabulary};

/// Nothing moves into its cell.
pub const SOLID: Tag = Tag::SOLID;
/// A direction key makes it go.
pub const CONTROLLED: Tag = Tag::nth(4);
/// The trait of things that push what is pushable, unless they are sliding.
pub const PUSHES: Tag = Tag::nth(5);
/// The trait of things that can be pushed.
pub const PUSHABLE: Tag = Tag::nth(6);
/// Once it moves, it slides until it is blocked.
pub const SLIDES: Tag = Tag::nth(7);
/// The trait of things that are not drawn.
pub const HIDDEN: Tag = Tag::nth(8);
/// The one kind that every level has.
pub const WALL: Tag = Tag::nth(9);

/// Whether a tag is one of the traits that every level has.
pub fn is_built_in(tag: Tag) -> bool {
    tag < WALL
}

/// A vocabulary in which the constants above have their names.
pub fn vocabulary() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for name in ["controlled", "pushes", "pushable", "slides", "hidden"] {
        vocabulary.add_trait(name);
    }
    vocabulary.add_kind("wall");
    vocabulary
}
