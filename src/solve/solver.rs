//! The solver as a program that uses the library calls it.

use std::time::Duration;

use super::{Limits, Metric, Progress, Start, Verdict, solve};
use crate::game::Game;
use crate::level::moves::Input;
use crate::problem::Problem;

/// Searches for a way to win, under any rules.
///
/// ```
/// use gridmoon::{Game, Metric, ModFiles, Pack, Solver, Status, Verdict};
///
/// let pack = Pack::parse("hall.xsb".as_ref(), b"#######\n#@ $ .#\n#######")?;
/// let mut game = Game::new(&pack.levels()[0], &ModFiles::bundled_only())?;
/// game.play(gridmoon::parse_moves("r")?[0])?;
///
/// let Verdict::Solved(solution) = Solver::default().fewest(Metric::Moves).solve(&game)? else { panic!() };
/// assert_eq!((solution.text.as_str(), solution.optimal), ("RR", Some(Metric::Moves)));
/// game.play_group(&solution.inputs)?;
/// assert!(matches!(game.status(), Status::Won(_)));
/// # Ok::<(), gridmoon::Problem>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    optimal: Option<Metric>,
    limits: Limits,
}

impl Default for Solver {
    /// Any solution will do, within 60 seconds and 2 GiB, on the calling thread.
    fn default() -> Self {
        Self { optimal: None, limits: Limits { time: Duration::from_secs(60), threads: 1, memory: 2 << 30 } }
    }
}

impl Solver {
    /// Asks for the fewest moves or pushes, which takes longer.
    pub fn fewest(self, metric: Metric) -> Self {
        Self { optimal: Some(metric), ..self }
    }

    /// Gives up after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { limits: Limits { time, ..self.limits }, ..self }
    }

    /// Gives up when the positions fill this many bytes.
    pub fn memory(self, memory: usize) -> Self {
        Self { limits: Limits { memory, ..self.limits }, ..self }
    }

    /// Uses up to this many threads. The answer is the same on any number.
    pub fn threads(self, threads: usize) -> Self {
        Self { limits: Limits { threads: threads.max(1), ..self.limits }, ..self }
    }

    /// Searches from a game's present position, which it leaves as it is. An error is a mod's.
    pub fn solve(&self, game: &Game) -> Result<Verdict, Problem> {
        let mut inputs: Vec<_> = game.attempt().into_iter().flat_map(|step| step.inputs()).collect();
        inputs.push(game.selected().map_or(Input::Deselect, Input::Select));
        let start = Start { level: game.level().clone(), files: game.files().clone(), inputs };
        solve(&start, self.optimal, &self.limits, &Progress::default())
    }
}
