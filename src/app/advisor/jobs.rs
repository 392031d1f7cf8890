//! The questions that take too long for the window's own thread.

use std::time::{Duration, Instant};

use crate::game::Step;
use crate::level::moves::{self, Input};
use crate::problem::Problem;
use crate::solve::{self, Assumption, Limits, Metric, Progress, Start, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Replay the solutions that the level's file stores.
    Replay,
    /// Search from the level's start.
    Assess,
    /// Search from the start for the fewest moves.
    Shorten,
    /// Search from the position after some moves.
    Probe(Vec<Step>, Effort),
}

/// How much of the budget a search from a position gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// A share, since nobody has asked.
    Glance,
    Full,
}

/// A way to win from the level's start.
#[derive(Clone, Debug)]
pub struct Line {
    pub steps: Vec<Step>,
    /// In the move notation.
    pub text: String,
}

#[derive(Default)]
pub struct Answer {
    /// The shortest win that turned up.
    pub line: Option<Line>,
    /// No win has fewer moves than `line`.
    pub is_fewest: bool,
    /// No position that the search could reach is won.
    pub is_unsolvable: bool,
    /// What those two rest on, beyond the rules.
    pub assumes: Vec<Assumption>,
    /// The line in the file of the first stored solution that does not win.
    pub broken: Option<usize>,
    pub took: Duration,
}

impl Job {
    pub fn run(
        &self,
        mut puzzle: Start,
        limits: &Limits,
        progress: &Progress,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Answer, Problem> {
        let (start, began) = (puzzle.clone(), Instant::now());
        match self {
            Self::Replay => return replay_stored(&start, &is_wanted),
            Self::Probe(steps, _) => puzzle.inputs = steps.iter().flat_map(|step| step.inputs()).collect(),
            Self::Assess | Self::Shorten => {}
        }
        let metric = (*self == Self::Shorten).then_some(Metric::Moves);
        let verdict = solve::solve(&puzzle, metric, limits, progress)?;
        let mut answer = Answer { assumes: verdict.assumes().to_vec(), ..Answer::default() };
        match verdict {
            Verdict::Solved(solution) => {
                answer.line = replay(&start, &[puzzle.inputs, solution.inputs].concat(), &is_wanted)?;
                answer.is_fewest = solution.optimal == Some(Metric::Moves);
            }
            Verdict::Unsolvable { .. } => answer.is_unsolvable = true,
            Verdict::Unknown => {}
        }
        Ok(Answer { took: began.elapsed(), ..answer })
    }
}

fn replay_stored(start: &Start, is_wanted: &impl Fn() -> bool) -> Result<Answer, Problem> {
    // A solution is stored for one shuffle, which need not be this one.
    let must_fit = !start.game()?.is_shuffled();
    let mut answer = Answer::default();
    for record in start.level.records.iter().take_while(|_| is_wanted()) {
        match moves::parse(&record.moves).and_then(|inputs| replay(start, &inputs, is_wanted)) {
            Ok(Some(line)) => {
                answer.line = answer.line.into_iter().chain([line]).min_by_key(|line| line.steps.len());
            }
            _ if record.must_win && must_fit => answer.broken = answer.broken.or(Some(record.line)),
            _ => {}
        }
    }
    Ok(answer)
}

/// The line that some inputs make, if they win without taking anything back.
fn replay(start: &Start, inputs: &[Input], is_wanted: &impl Fn() -> bool) -> Result<Option<Line>, Problem> {
    let mut game = start.game()?;
    for &input in inputs {
        if input.is_history() || !is_wanted() {
            return Ok(None);
        }
        game.play(input)?;
    }
    Ok(game.is_won().then(|| Line { steps: game.attempt(), text: game.notation() }))
}
