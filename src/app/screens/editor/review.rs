//! What is worked out about the level in the background, beyond the advisor's verdict.

use std::sync::Arc;

use crate::app::advisor::BUDGET;
use crate::app::model::Model;
use crate::app::ports::jobs::{Jobs, Task};
use crate::controls::Marking;
use crate::game::Step;
use crate::problem::Problem;
use crate::render::Trail;
use crate::rules::trace::Happening;
use crate::solve::{self, Start, Unused, Verdict};

/// Of a longer play, only so many steps are drawn.
const LONGEST_TRAIL: usize = 5000;

#[derive(Default)]
pub struct Review {
    /// Which markings are wanted.
    shows: [bool; 3],
    /// The version that all the rest is about.
    puzzle: Option<Start>,
    own_play: Option<Task<Trail>>,
    /// With the notation of the solution.
    solution: Option<(String, Task<Trail>)>,
    needless: Option<Task<Vec<String>>>,
    pub unused: Option<Task<Option<Unused>>>,
}

impl Review {
    pub fn new(shows_solution: bool) -> Self {
        Self { shows: [shows_solution, true, false], ..Self::default() }
    }

    pub fn shows(&self, marking: Marking) -> bool {
        self.shows[marking as usize]
    }

    pub fn toggle(&mut self, marking: Marking) {
        self.shows[marking as usize] ^= true;
    }

    /// Starts what is missing and takes in answers. It says whether there are any.
    pub fn work(&mut self, model: &Model) -> bool {
        let (jobs, puzzle) =
            (&*model.platform.jobs, model.play().puzzle().filter(|_| model.playlist.problem().is_none()));
        let version = |puzzle: &Option<Start>| puzzle.as_ref().map(|puzzle| Arc::as_ptr(&puzzle.level));
        if version(&puzzle) != version(&self.puzzle) {
            *self = Self { shows: self.shows, puzzle, ..Self::default() };
        }
        let (Some(puzzle), Some(game)) = (&self.puzzle, model.game()) else { return false };
        self.own_play.get_or_insert_with(|| trail(jobs, puzzle, game.attempt()));
        if let Some((line, _)) = model.advisor.best() {
            self.solution.take_if(|(text, _)| *text != line.text);
            self.solution.get_or_insert_with(|| (line.text.clone(), trail(jobs, puzzle, line.steps.clone())));
            self.needless.get_or_insert_with(|| needless(jobs, puzzle.clone()));
        }
        self.unused.take_if(|_| !self.shows[Marking::Unused as usize]);
        if self.shows(Marking::Unused) && self.unused.is_none() {
            let puzzle = puzzle.clone();
            let search = move |progress: &_, reply: &dyn Fn(_)| {
                reply(solve::find_unused(&puzzle, &BUDGET, progress).unwrap_or(None))
            };
            self.unused = Some(Task::spawn(jobs, search));
        }
        let trails = self.own_play.iter_mut().chain(self.solution.as_mut().map(|(_, task)| task));
        trails.fold(false, |has_news, task| task.poll() | has_news)
            | self.needless.as_mut().is_some_and(Task::poll)
            | self.unused.as_mut().is_some_and(Task::poll)
    }

    /// The way that things go in the solution or in the author's play, if it is wanted and known.
    pub fn trail(&self, marking: Marking) -> Option<&Trail> {
        let task =
            if marking == Marking::Solution { &self.solution.as_ref()?.1 } else { self.own_play.as_ref()? };
        task.answer.as_ref().filter(|_| self.shows(marking))
    }

    /// The mods without which the level plays the same.
    pub fn needless(&self) -> &[String] {
        self.needless.as_ref().and_then(|task| task.answer.as_deref()).unwrap_or_default()
    }
}

fn trail(jobs: &dyn Jobs, puzzle: &Start, steps: Vec<Step>) -> Task<Trail> {
    let puzzle = puzzle.clone();
    let walk = move || -> Result<Trail, Problem> {
        let (mut game, mut trail) = (puzzle.game()?, Trail::new());
        game.start_tracing();
        for step in steps.into_iter().take(LONGEST_TRAIL) {
            let (outcome, timeline) = game.with_timeline(|game| game.play_group(&step.inputs()));
            outcome?;
            trail.extend(timeline.beats.iter().flatten().filter_map(|happening| match *happening {
                Happening::Moved { from, start, .. } => Some((from, start)),
                _ => None,
            }));
        }
        Ok(trail)
    };
    Task::spawn(jobs, move |_, reply| reply(walk().unwrap_or_default()))
}

fn needless(jobs: &dyn Jobs, puzzle: Start) -> Task<Vec<String>> {
    Task::spawn(jobs, move |progress, reply| {
        if puzzle.level.puzzle.rules.len() > 1
            && let Ok(Verdict::Solved(known)) = solve::solve(&puzzle, None, &BUDGET, progress)
        {
            reply(
                solve::find_needless_mods(&puzzle, &known, &BUDGET, progress)
                    .into_iter()
                    .map(|(name, _)| name)
                    .collect(),
            );
        }
    })
}
