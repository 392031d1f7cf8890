//! A level's intent: claims about every play that wins it.

use std::fmt;

/// Something happens at least some number of times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub counted: Counted,
    pub at_least: u32,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counted {
    /// The moves that a `moved` hook would be called for, with the names of each of [`Counted::FILTERS`]. None means any.
    Moves([Vec<String>; 3]),
    /// The calls of `event` with this name.
    Event(String),
}

impl Claim {
    /// The hidden variable that holds the count of a level's avoided claim.
    pub const COUNTER: &str = "\0avoided";
    /// The highest count that a claim can ask for. A search keeps positions apart by their count.
    pub const MAX_COUNT: u32 = 10_000;
}

impl Counted {
    pub const FILTERS: [&str; 3] = ["thing", "onto", "off"];
}

impl fmt::Display for Claim {
    /// In words, such as "`box` moves onto `ice` at least 2 times".
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.counted {
            Counted::Event(name) => write!(out, "the event `{name}` happens")?,
            Counted::Moves([thing, onto, off]) => {
                let list = |names: &[String]| format!("`{}`", names.join("` or `"));
                write!(out, "{} moves", if thing.is_empty() { "something".to_owned() } else { list(thing) })?;
                for (word, names) in [("off", off), ("onto", onto)] {
                    if !names.is_empty() {
                        write!(out, " {word} {}", list(names))?;
                    }
                }
            }
        }
        if self.at_least > 1 { write!(out, " at least {} times", self.at_least) } else { Ok(()) }
    }
}
