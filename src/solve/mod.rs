//! Search over a game: a solution, a proof that there is none, or an honest "unknown".

// The parts. Each uses only those above it.

mod limits;

mod space;

mod classic;

mod search;

mod solver;

#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

pub use classic::{Outline, StuckFinder, is_classic, outline, stuck};
pub use limits::{Limits, Progress};
pub use search::generate;
pub use search::health::Health;
pub use search::intent::{avoiding, solve_avoiding};
pub use search::nearest::{Nearest, find_nearest};
pub use search::needless::{NeedlessPart, find_needless_mods, find_needless_parts};
pub use search::optimize::optimize;
pub use search::rejoin::rejoin;
pub use search::unused::{Unused, find_unused};
pub use solver::Solver;

use crate::game::{Game, Report, Status};
use crate::level::Level;
use crate::level::moves::{self, Input};
use crate::problem::Problem;
use crate::rules::ModFiles;
use limits::Budget;

/// A position to search from, in a form that can be sent to another thread.
#[derive(Clone, Debug)]
pub struct Start {
    pub level: Arc<Level>,
    pub files: ModFiles,
    /// What leads from the level's start to the position.
    pub inputs: Vec<Input>,
}

impl Start {
    /// A level from its start.
    pub fn new(level: Level, files: &ModFiles) -> Self {
        Self { level: Arc::new(level), files: files.clone(), inputs: Vec::new() }
    }

    /// A game in the position, with a Lua state of its own.
    pub fn game(&self) -> Result<Game, Problem> {
        let mut game = Game::new(&self.level, &self.files)?;
        game.play_all(&self.inputs)?;
        Ok(game)
    }
}

/// What a solution can have the fewest of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// Inputs that change something.
    Moves,
    /// Moves that push something.
    Pushes,
}

impl Metric {
    /// Puts the counts of moves and pushes in the order in which to compare them.
    pub(crate) fn key<T>(self, moves: T, pushes: T) -> (T, T) {
        if self == Self::Moves { (moves, pushes) } else { (pushes, moves) }
    }
}

/// A mod's declaration that a search cannot check. A proof that assumes it holds only if it is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Assumption {
    /// Its `estimate` never overshoots.
    Estimate,
    /// What it calls `interchangeable` does play alike.
    Interchangeable,
    /// What it calls `hopeless` cannot be won.
    Hopeless,
    /// No input that it calls a `note` helps to win.
    Note,
}

impl Assumption {
    /// The names of the declarations, as in "`estimate`, `interchangeable`".
    pub(crate) fn list(all: &[Self]) -> String {
        let names = all.iter().map(|&assumption| match assumption {
            Self::Estimate => "`estimate`",
            Self::Interchangeable => "`interchangeable`",
            Self::Hopeless => "`hopeless`",
            Self::Note => "`note`",
        });
        names.collect::<Vec<_>>().join(", ")
    }
}

/// What a search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// There is a way to win.
    Solved(Solution),
    /// Every position that can be reached has been ruled out.
    #[non_exhaustive]
    Unsolvable {
        /// What that rests on, beyond the rules.
        assumes: Vec<Assumption>,
    },
    /// Time or memory ran out, or the search was cancelled.
    Unknown,
}

impl Verdict {
    /// What its "unsolvable" or "fewest" rests on, beyond the rules themselves.
    pub fn assumes(&self) -> &[Assumption] {
        match self {
            Self::Solved(Solution { assumes, .. }) | Self::Unsolvable { assumes } => assumes,
            Self::Unknown => &[],
        }
    }
}

/// Inputs that have been seen to win under the real rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Selections included.
    pub inputs: Vec<Input>,
    /// The inputs in the move notation.
    pub text: String,
    /// How many moves it makes.
    pub moves: usize,
    /// How many of those push something.
    pub pushes: usize,
    /// What no solution has fewer of, if that is known.
    pub optimal: Option<Metric>,
    /// What that rests on.
    pub assumes: Vec<Assumption>,
}

/// What one of the searches comes back with.
#[derive(Debug)]
enum Found {
    /// Inputs that should win, and what they are known to have the fewest of.
    Path(Vec<Input>, Option<Metric>),
    Impossible,
    GaveUp,
}

/// Searches for a solution, with the fewest of something if asked. An error is a mod's.
pub fn solve(
    start: &Start,
    optimal: Option<Metric>,
    limits: &Limits,
    progress: &Progress,
) -> Result<Verdict, Problem> {
    let budget = Budget::start(limits, progress);
    let mut game = start.game()?;
    let (found, assumes) = match game.status() {
        Status::Won(_) => (Found::Path(Vec::new(), optimal.or(Some(Metric::Moves))), Vec::new()),
        Status::Lost(_) => (Found::Impossible, Vec::new()),
        Status::Playing => match classic::search(&game, optimal, &budget) {
            Some(found) => (found, Vec::new()),
            None => search_any_rules(start, &mut game, optimal, &budget)?,
        },
    };
    Ok(match found {
        Found::Path(inputs, optimal) => {
            Verdict::Solved(Solution { assumes, ..confirm(game, inputs, optimal)? })
        }
        Found::Impossible => Verdict::Unsolvable { assumes },
        Found::GaveUp => Verdict::Unknown,
    })
}

/// Runs the general search. A proof also assumes that no win lies in what the mods told it to leave out.
fn search_any_rules(
    start: &Start,
    game: &mut Game,
    optimal: Option<Metric>,
    budget: &Budget,
) -> Result<(Found, Vec<Assumption>), Problem> {
    let (found, mut assumes) = search::notes::find_win_past_notes(start, game, optimal, budget)?;
    if matches!(found, Found::Impossible | Found::Path(_, Some(_))) {
        let book = game.engine().book();
        assumes.extend((!book.hopeless.is_empty()).then_some(Assumption::Hopeless));
        assumes.extend(book.has_notes().then_some(Assumption::Note));
    }
    Ok((found, assumes))
}

/// A game's report, with its stuck boxes.
pub fn report(game: &Game) -> Report {
    Report { stuck: stuck(game).iter().map(|pos| [pos.x, pos.y]).collect(), ..Report::of(game) }
}

/// Replays a path through the real rules.
fn confirm(mut game: Game, inputs: Vec<Input>, optimal: Option<Metric>) -> Result<Solution, Problem> {
    let (moves, pushes) = (game.moves(), game.pushes());
    let mut played = Vec::new();
    for &input in &inputs {
        let before = game.pushes();
        game.play(input)?;
        played.push((input, game.pushes() > before));
    }
    game.audit()?;
    if !game.is_won() {
        return Err(replay_mismatch());
    }
    Ok(Solution {
        text: moves::write(played),
        inputs,
        moves: game.moves() - moves,
        pushes: game.pushes() - pushes,
        optimal,
        assumes: Vec::new(),
    })
}

/// The error for a path that the real game does not follow.
fn replay_mismatch() -> Problem {
    Problem::new("the search found a win that does not replay")
        .advise("look for an `interchangeable` whose things the rules do tell apart")
}
