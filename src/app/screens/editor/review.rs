//! What is worked out about the level in the background, beyond the advisor's verdict.

use std::sync::Arc;

use super::scrubber::Scrubber;
use super::walkthrough::Walkthrough;
use crate::app::advisor::BUDGET;
use crate::app::model::Model;
use crate::app::ports::jobs::{Jobs, Task};
use crate::controls::Marking;
use crate::game::{Step, won_by};
use crate::render::Trail;
use crate::solve::{self, Start, Unused, Verdict};

/// How many needless rules, hooks and kinds are listed.
const MAX_PARTS: usize = 6;

/// The name of a mod, or that of a rule, hook or kind with its file and line.
type Needless = (String, Option<String>);

#[derive(Default)]
pub struct Review {
    /// Which markings are wanted.
    shows: [bool; 3],
    /// The version that all the rest is about.
    puzzle: Option<Start>,
    own_play: Option<Task<Trail>>,
    /// The best solution known, while it is wanted.
    pub solution: Option<Scrubber>,
    /// The stored solution, while it is wanted. Its answer is `None` if none wins.
    stored: Option<Task<Option<Walkthrough>>>,
    needless: Option<Task<Vec<Needless>>>,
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
    pub fn work(&mut self, wants_claims: bool, model: &Model) -> bool {
        let (jobs, puzzle) =
            (&*model.platform.jobs, model.play().puzzle().filter(|_| model.playlist.problem().is_none()));
        let version = |puzzle: &Option<Start>| puzzle.as_ref().map(|puzzle| Arc::as_ptr(&puzzle.level));
        if version(&puzzle) != version(&self.puzzle) {
            *self = Self { shows: self.shows, puzzle, ..Self::default() };
        }
        let (Some(puzzle), Some(game)) = (&self.puzzle, model.game()) else { return false };
        self.own_play.get_or_insert_with(|| trail(jobs, puzzle, game.attempt()));
        if let Some((line, _)) = model.advisor.best() {
            self.solution.take_if(|solution| solution.steps != line.steps);
            if wants_claims || self.shows[Marking::Solution as usize] {
                self.solution.get_or_insert_with(|| Scrubber::new(puzzle, &line.steps, jobs));
            }
            self.needless.get_or_insert_with(|| needless(jobs, puzzle.clone()));
        }
        if wants_claims {
            self.stored.get_or_insert_with(|| stored(jobs, puzzle.clone()));
        }
        self.unused.take_if(|_| !self.shows[Marking::Unused as usize]);
        if self.shows(Marking::Unused) && self.unused.is_none() {
            let puzzle = puzzle.clone();
            let search = move |progress: &_, reply: &dyn Fn(_)| {
                reply(solve::find_unused(&puzzle, &BUDGET, progress).unwrap_or(None))
            };
            self.unused = Some(Task::spawn(jobs, search));
        }
        self.own_play.as_mut().is_some_and(Task::poll)
            | self.solution.as_mut().is_some_and(|solution| solution.work(jobs))
            | self.stored.as_mut().is_some_and(Task::poll)
            | self.needless.as_mut().is_some_and(Task::poll)
            | self.unused.as_mut().is_some_and(Task::poll)
    }

    /// The way that things go in the author's play, if it is wanted and known.
    pub fn own_play(&self) -> Option<&Trail> {
        self.own_play.as_ref()?.answer.as_ref().filter(|_| self.shows(Marking::OwnPlay))
    }

    /// The solution, if it is to be drawn.
    pub fn shown_solution(&self) -> Option<&Scrubber> {
        self.solution
            .as_ref()
            .filter(|solution| self.shows(Marking::Solution) && solution.walkthrough().is_some())
    }

    /// What happens in the stored solution, or else in the solver's, and whether it is the stored one.
    pub fn intended(&self) -> Option<(&Walkthrough, bool)> {
        match self.stored.as_ref()?.answer.as_ref()? {
            Some(stored) => Some((stored, true)),
            None => Some((self.solution.as_ref()?.walkthrough()?, false)),
        }
    }

    /// Goes back to the board that is edited, and says whether another was on show.
    pub fn rewind(&mut self) -> bool {
        let is_shown = self.shows(Marking::Solution);
        self.solution.as_mut().is_some_and(|solution| std::mem::take(&mut solution.position) > 0 && is_shown)
    }

    /// The mods and parts of mods without which the level plays the same.
    pub fn needless(&self) -> &[Needless] {
        self.needless.as_ref().and_then(|task| task.answer.as_deref()).unwrap_or_default()
    }
}

fn trail(jobs: &dyn Jobs, puzzle: &Start, steps: Vec<Step>) -> Task<Trail> {
    let puzzle = puzzle.clone();
    Task::spawn(jobs, move |_, reply| {
        reply(Walkthrough::of(&puzzle, &steps, || false).unwrap_or_default().trails.concat())
    })
}

fn stored(jobs: &dyn Jobs, puzzle: Start) -> Task<Option<Walkthrough>> {
    Task::spawn(jobs, move |progress, reply| {
        let Start { level, files, .. } = &puzzle;
        let win = level.records.iter().find_map(|record| won_by(level, files, &record.moves));
        reply(win.and_then(|win| Walkthrough::of(&puzzle, &win.attempt(), || !progress.is_cancelled()).ok()))
    })
}

fn needless(jobs: &dyn Jobs, puzzle: Start) -> Task<Vec<Needless>> {
    Task::spawn(jobs, move |progress, reply| {
        let has_parts = || puzzle.game().is_ok_and(|game| !game.engine().own_parts().is_empty());
        if (puzzle.level.puzzle.rules.len() > 1 || has_parts())
            && let Ok(Verdict::Solved(known)) = solve::solve(&puzzle, None, &BUDGET, progress)
        {
            let mods = solve::find_needless_mods(&puzzle, &known, &BUDGET, progress);
            let (parts, _) = solve::find_needless_parts(&puzzle, &known, &BUDGET, progress);
            let parts = parts.into_iter().filter(|it| it.proved).take(MAX_PARTS);
            let parts = parts.map(|it| (it.part.name.clone(), Some(it.part.place())));
            reply(mods.into_iter().map(|(name, _)| (name, None)).chain(parts).collect());
        }
    })
}
