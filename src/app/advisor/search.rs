//! What a background job does.

use crate::app::ports::Clock;
use crate::app::ports::jobs::{Answer, Effort, Job, JobRequest, Line};
use crate::level::moves::{self, Input};
use crate::problem::Problem;
use crate::solve::{self, Limits, Metric, Progress, Start, Verdict};

/// A solution that may not be the shortest is optimized for one part in so many of the time.
const OPTIMIZE_TIME_DIVISOR: u32 = 5;

impl JobRequest {
    /// Does the job unless it has been cancelled, and says whether an answer was delivered.
    pub fn run(self, clock: Clock) -> bool {
        let Self { job, puzzle, limits, progress, reply } = self;
        let is_wanted = || !progress.is_cancelled();
        is_wanted() && reply.send(job.run(puzzle, &limits, &progress, clock, is_wanted)).is_ok()
    }
}

impl Job {
    pub fn run(
        &self,
        mut puzzle: Start,
        limits: &Limits,
        progress: &Progress,
        clock: Clock,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Answer, Problem> {
        let (start, began) = (puzzle.clone(), clock());
        match self {
            Self::Replay => return replay_stored(&start, &is_wanted),
            Self::Probe(steps, _) => puzzle.inputs = steps.iter().flat_map(|step| step.inputs()).collect(),
            Self::Assess | Self::Shorten => {}
        }
        let metric = (*self == Self::Shorten).then_some(Metric::Moves);
        let verdict = solve::solve(&puzzle, metric, limits, progress)?;
        let mut answer = Answer { assumes: verdict.assumes().to_vec(), ..Answer::default() };
        match verdict {
            Verdict::Solved(mut solution) => {
                if solution.optimal.is_none() && !matches!(self, Self::Probe(_, Effort::Glance)) {
                    let limits = Limits { time: limits.time / OPTIMIZE_TIME_DIVISOR, ..*limits };
                    solution = solve::optimize(&puzzle, &solution.inputs, Metric::Moves, &limits, progress)?;
                }
                answer.line = replay(&start, &[puzzle.inputs, solution.inputs].concat(), &is_wanted)?;
                answer.is_fewest = solution.optimal == Some(Metric::Moves);
            }
            Verdict::Unsolvable { .. } => answer.is_unsolvable = true,
            Verdict::Unknown => {}
        }
        Ok(Answer { took: clock() - began, ..answer })
    }
}

fn replay_stored(start: &Start, is_wanted: &impl Fn() -> bool) -> Result<Answer, Problem> {
    // A solution is stored for one shuffle, which need not be this one.
    let must_fit = !start.game()?.is_shuffled();
    let mut answer = Answer::default();
    for record in start.level.records.iter().take_while(|_| is_wanted()) {
        match moves::parse(&record.moves).and_then(|inputs| replay(start, &inputs, is_wanted)) {
            Ok(Some(line)) => {
                answer.line = answer.line.into_iter().chain([line]).min_by_key(|line| line.moves);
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
    Ok(game.is_won().then(|| Line { steps: game.attempt(), moves: game.moves(), text: game.notation() }))
}
