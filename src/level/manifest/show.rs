//! Which optional parts of the interface a game shows.

/// A part that a game can hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Moves,
    Pushes,
    Par,
    Best,
    /// A game that lists its buttons may name this one, but cannot hide it.
    Undo,
    /// As `Undo`.
    Menu,
    Redo,
    Restart,
    Hint,
    Zoom,
    Arrows,
    SolvedBadge,
    HelpedBadge,
    Title,
    Pack,
    Keys,
}

/// The keys of `[show]`, each with the names that its list can hold.
pub(super) const LISTS: [(&str, &[(&str, Part)]); 4] = {
    use Part::*;
    [
        ("counters", &[("moves", Moves), ("pushes", Pushes), ("par", Par), ("best", Best)]),
        (
            "buttons",
            &[
                ("undo", Undo),
                ("menu", Menu),
                ("redo", Redo),
                ("restart", Restart),
                ("hint", Hint),
                ("zoom", Zoom),
                ("arrows", Arrows),
            ],
        ),
        ("badges", &[("solved", SolvedBadge), ("helped", HelpedBadge)]),
        ("texts", &[("title", Title), ("pack", Pack), ("keys", Keys)]),
    ]
};

/// The parts that are shown. By default that is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Show {
    /// One bit for each `Part`.
    hidden: u32,
}

impl Show {
    pub fn has(self, part: Part) -> bool {
        self.hidden & 1 << part as u32 == 0
    }

    pub(super) fn hide(&mut self, part: Part) {
        self.hidden |= 1 << part as u32;
    }
}
