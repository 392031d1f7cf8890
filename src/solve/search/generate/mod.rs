//! Invents levels under any rules, by changing a board at random and keeping what makes a better puzzle.
//!
//! The work is a series of runs, each with a seed of its own, so the number of threads does not bear on the result.

mod finish;
mod mutation;
mod quality;
mod run;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::{Mutex, mpsc};
use std::thread;

use crate::game::Sketch;
use crate::level::Level;
use crate::level::drawing::Drawing;
use crate::problem::Problem;
use crate::rules::Engine;
use crate::solve::{Budget, Limits, Progress, Solution, Start, avoiding};
use crate::world::Pos;
use mutation::Mutator;
pub use quality::Quality;
use run::{Candidate, Run};

/// How many more candidates each run tries than the one before, and the most.
const RUN_LENGTH: (usize, usize) = (300, 12_000);
/// The share of the time that is kept for proving what has been found.
const RESERVE: f64 = 0.08;
/// Threads run mods, and need as much as the main one has.
const STACK: usize = 8 << 20;

/// What an author asks the generator for.
#[derive(Clone, Debug)]
pub struct GenerateRequest {
    /// Gives the rules, the size, the things and the intent.
    pub start: Start,
    /// The cells that stay as they are.
    pub locked: BTreeSet<Pos>,
    pub moves: RangeInclusive<usize>,
    pub count: usize,
    pub seed: u64,
    /// How many candidates to try, if not as many as there is time for.
    pub work: Option<usize>,
    /// Whether walls that touch no floor are cut away, which may make the board smaller.
    pub crops: bool,
}

/// A generated level that has been proved to need its mods, and to have its intent.
#[derive(Clone, Debug)]
pub struct GeneratedLevel {
    /// With the solution stored, and its par.
    pub level: Level,
    /// A solution with the fewest moves.
    pub solution: Solution,
    pub quality: Quality,
    /// The board as a text that does not change when the board is turned or mirrored.
    shape: String,
}

/// Generates levels and returns the best few, best first. `improved` is called whenever those change. `progress` counts
/// candidates as states.
pub fn generate(
    request: &GenerateRequest,
    limits: &Limits,
    progress: &Progress,
    mut improved: impl FnMut(&[GeneratedLevel]),
) -> Result<Vec<GeneratedLevel>, Problem> {
    let Start { level, files, .. } = &request.start;
    let sketch = Sketch::new(level, files);
    sketch.fault.map_or(Ok(()), Err)?;
    for claim in &level.intent {
        // Loading refuses a claim that names an unknown kind.
        Engine::load(&avoiding(level, claim), files)?;
    }
    let mutator = Mutator::new(Drawing::new(level, sketch.glyph_table), request)?;
    // What has been found is still proved after a cancel.
    let proving = Progress::default();
    let (search, proof) = (
        Budget::start(limits, progress).reserving(limits.time.mul_f64(RESERVE)),
        Budget::start(limits, &proving),
    );
    let (plan, (report, reports)) = (Mutex::new(plan(request)), mpsc::channel());
    let serve = |report: mpsc::Sender<_>| {
        let next = || plan.lock().ok()?.next();
        while !search.is_spent()
            && let Some((number, length)) = next()
        {
            let mut run = Run::new(request, &mutator, number, search);
            let mut bests = run.anneal(length);
            let proved = std::iter::from_fn(|| bests.pop())
                .take(3)
                .find_map(|best| finish::finish(best, request, &proof));
            report.send((number, proved, bests)).ok();
        }
    };
    let (mut levels, mut spare) = (BTreeMap::new(), BTreeMap::<_, Vec<Candidate>>::new());
    thread::scope(|scope| {
        for report in vec![report; limits.threads] {
            let thread = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || serve(report));
            thread.map_err(|error| Problem::new(format!("cannot start a thread: {error}")))?;
        }
        for (number, proved, bests) in reports {
            spare.insert(number, bests);
            levels.extend(proved.map(|generated| (number, generated)));
            improved(&select_best(levels.values(), request.count));
        }
        Ok(())
    })?;
    // Levels of one run are similar, so they only fill what is missing.
    let mut found = select_best(levels.values(), request.count);
    let mut spare: Vec<_> = spare.into_values().flatten().collect();
    spare.sort_by(|a, b| a.quality.score().total_cmp(&b.quality.score()));
    while found.len() < request.count
        && !proof.is_spent()
        && let Some(candidate) = spare.pop()
    {
        found = select_best(found.iter().chain(&finish::finish(candidate, request, &proof)), request.count);
    }
    Ok(found)
}

/// The number and the length of each run. The first few are all short, so that there is soon a choice.
fn plan(request: &GenerateRequest) -> impl Iterator<Item = (u64, usize)> {
    (0..).scan(request.work.unwrap_or(usize::MAX), |left, number: u64| {
        let round = (number as usize + 2).saturating_sub(request.count).max(1);
        let length = (RUN_LENGTH.0 * round).min(RUN_LENGTH.1).min(*left);
        *left -= length;
        (length > 0).then_some((number, length))
    })
}

fn select_best<'a>(levels: impl Iterator<Item = &'a GeneratedLevel>, count: usize) -> Vec<GeneratedLevel> {
    let (mut ranked, mut seen): (Vec<_>, _) = (levels.collect(), BTreeSet::new());
    ranked.sort_by(|a, b| b.quality.score().total_cmp(&a.quality.score()));
    ranked.into_iter().filter(|generated| seen.insert(&generated.shape)).take(count).cloned().collect()
}
