//! Whether a level is still what its stored solutions and its par say.

use crate::solve::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    /// A stored solution wins, and no win shorter than the par was found.
    Intact,
    /// A stored solution wins, and so does something shorter than the par.
    Shortcut,
    /// The level can be won, but by no stored solution.
    Changed,
    Unsolvable,
    Unknown,
}

impl Health {
    /// `stored` is the number of moves of the shortest stored solution that wins.
    pub fn of(stored: Option<usize>, par: Option<usize>, verdict: &Verdict) -> Self {
        let found = if let Verdict::Solved(solution) = verdict { Some(solution.moves) } else { None };
        match (stored, verdict) {
            (Some(stored), _) if par.is_some_and(|par| found.unwrap_or(stored).min(stored) < par) => {
                Self::Shortcut
            }
            (Some(_), _) => Self::Intact,
            (None, Verdict::Solved(_)) => Self::Changed,
            (None, Verdict::Unsolvable { .. }) => Self::Unsolvable,
            (None, Verdict::Unknown) => Self::Unknown,
        }
    }

    pub fn name(self) -> &'static str {
        ["intact", "shortcut", "changed", "unsolvable", "unknown"][self as usize]
    }
}
