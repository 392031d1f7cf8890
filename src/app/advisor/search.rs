//! What a background job does.

use crate::app::ports::Clock;
use crate::app::ports::jobs::{Answer, Effort, Job, JobRequest, Line};
use crate::game::Step;
use crate::level::moves::{self, Input};
use crate::problem::Problem;
use crate::solve::{self, Limits, Metric, Progress, Start, Verdict};

/// A solution that may not be the shortest is optimized for one part in so many of the time.
const OPTIMIZE_TIME_DIVISOR: u32 = 5;
/// Where wins are known, the tenths of the time for a first search, for rejoining those wins, and for a last search.
const TIME_TENTHS: [u32; 3] = [1, 3, 6];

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
            Self::Replay(own_best) => return replay_stored(&start, own_best.as_deref(), &is_wanted),
            Self::Probe(steps, ..) => puzzle.inputs = steps.iter().flat_map(|step| step.inputs()).collect(),
            Self::Assess | Self::Shorten => {}
        }
        let metric = (*self == Self::Shorten).then_some(Metric::Moves);
        let verdict = match self {
            Self::Probe(_, _, wins) if !wins.is_empty() => solve_with(&puzzle, wins, limits, progress)?,
            _ => solve::solve(&puzzle, metric, limits, progress)?,
        };
        let mut answer = Answer { assumes: verdict.assumes().to_vec(), ..Answer::default() };
        match verdict {
            Verdict::Solved(mut solution) => {
                if solution.optimal.is_none() && !matches!(self, Self::Probe(_, Effort::Glance, _)) {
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

/// Searches with the help of known wins. A brief search without them comes first, since it finds shorter wins, and proofs.
fn solve_with(
    puzzle: &Start,
    wins: &[Vec<Step>],
    limits: &Limits,
    progress: &Progress,
) -> Result<Verdict, Problem> {
    let [first, rejoining, last] =
        TIME_TENTHS.map(|tenths| Limits { time: limits.time * tenths / 10, ..*limits });
    let verdict = solve::solve(puzzle, None, &first, progress)?;
    if verdict != Verdict::Unknown {
        return Ok(verdict);
    }
    match solve::rejoin(puzzle, wins, &rejoining, progress)? {
        Some(solution) => Ok(Verdict::Solved(solution)),
        None => solve::solve(puzzle, None, &last, progress),
    }
}

fn replay_stored(
    start: &Start,
    own_best: Option<&str>,
    is_wanted: &impl Fn() -> bool,
) -> Result<Answer, Problem> {
    // A solution is stored for one shuffle, which need not be this one.
    let must_fit = !start.game()?.is_shuffled();
    let mut answer = Answer::default();
    let replay = |text: &str| moves::parse(text).and_then(|inputs| replay(start, &inputs, is_wanted));
    if let Some(Ok(Some(line))) = own_best.map(replay) {
        answer.wins.push(line.steps);
    }
    for record in start.level.records.iter().take_while(|_| is_wanted()) {
        match replay(&record.moves) {
            Ok(Some(line)) => {
                answer.wins.push(line.steps.clone());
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
