//! Pattern rules, in PuzzleScript's notation: `[ > player | box ] -> [ > player | > box ]`.
//!
//! A rule's text is parsed into a syntax tree, expanded into variants with one direction and one meaning each, and
//! compiled into a [`Program`], which a [`Matcher`] runs on a world. Nothing here knows of Lua or of the turn.

mod syntax;

mod parser;

mod names;

mod expand;

mod program;

mod decoration;

mod compile;

mod matcher;

pub use compile::{Compiler, RuleOptions};
pub use matcher::{Change, Client, MAX_PASSES, Matched, Matcher};
pub use names::{Alias, Members, Names};
pub use program::{Program, Stage};
pub use syntax::{Commands, Mistake, Wish};
