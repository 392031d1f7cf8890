//! A solution, and the place in it that the board shows.

use super::walkthrough::{Walkthrough, scene_after};
use crate::app::ports::jobs::{Jobs, Task};
use crate::controls::Seek;
use crate::game::{Scene, Step};
use crate::render::Trail;
use crate::solve::Start;

/// How many of the coming steps are drawn as arrows.
const STEPS_AHEAD: usize = 8;

pub struct Scrubber {
    puzzle: Start,
    pub steps: Vec<Step>,
    walkthrough: Task<Walkthrough>,
    /// How many steps have been played.
    pub position: usize,
    /// The latest board that has been worked out, and its position.
    shown: (usize, Option<Scene>),
    coming: Option<Task<(usize, Option<Scene>)>>,
}

impl Scrubber {
    pub fn new(puzzle: &Start, steps: &[Step], jobs: &dyn Jobs) -> Self {
        let (start, played) = (puzzle.clone(), steps.to_vec());
        let walkthrough = Task::spawn(jobs, move |progress, reply| {
            reply(Walkthrough::of(&start, &played, || !progress.is_cancelled()).unwrap_or_default())
        });
        Self {
            puzzle: puzzle.clone(),
            steps: steps.to_vec(),
            walkthrough,
            position: 0,
            shown: (0, None),
            coming: None,
        }
    }

    pub fn walkthrough(&self) -> Option<&Walkthrough> {
        self.walkthrough.answer.as_ref()
    }

    pub fn seek(&mut self, seek: Seek) {
        let Some(walkthrough) = self.walkthrough() else { return };
        let (now, end, mut moments) =
            (self.position, walkthrough.trails.len(), walkthrough.key_moments().into_iter());
        let position = match seek {
            Seek::To(position) => position,
            Seek::Step(way) => now.saturating_add_signed(way),
            Seek::KeyMoment(..0) => moments.rfind(|&step| step < now).unwrap_or(0),
            Seek::KeyMoment(_) => moments.find(|&step| step > now).unwrap_or(end),
        };
        self.position = position.min(end);
    }

    /// Takes in answers, and asks for the board at the position. It says whether there is anything new.
    pub fn work(&mut self, jobs: &dyn Jobs) -> bool {
        let has_news = self.walkthrough.poll() | self.coming.as_mut().is_some_and(Task::poll);
        if let Some(shown) = self.coming.as_mut().and_then(|task| task.answer.take()) {
            (self.shown, self.coming) = (shown, None);
        }
        if self.coming.is_none() && self.shown.0 != self.position {
            let (puzzle, steps) = (self.puzzle.clone(), self.steps[..self.position].to_vec());
            self.coming = Some(Task::spawn(jobs, move |_, reply| {
                reply((steps.len(), scene_after(&puzzle, &steps).ok()))
            }));
        }
        has_news
    }

    /// `None` at the start, where the board is the one that is edited.
    pub fn scene(&self) -> Option<&Scene> {
        self.shown.1.as_ref().filter(|_| self.position > 0 && self.shown.0 > 0)
    }

    /// The ways that things go in the next few steps.
    pub fn trail(&self) -> Option<Trail> {
        let start = if self.scene().is_some() { self.shown.0 } else { 0 };
        Some(self.walkthrough()?.trails.iter().skip(start).take(STEPS_AHEAD).flatten().copied().collect())
    }
}
