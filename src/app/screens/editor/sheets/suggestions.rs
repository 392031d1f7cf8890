//! Runs the generator on the board or the selection, and offers its best as pictures.

use std::sync::Arc;
use std::time::Duration;

use super::super::draft::Draft;
use super::super::form::Entry;
use super::super::tools::Tools;
use crate::app::advisor::BUDGET;
use crate::app::ports::jobs::{Jobs, Task};
use crate::controls::{Action, Editing, RangeEnd};
use crate::game::{Scene, Sketch};
use crate::language::t;
use crate::level::Level;
use crate::problem::Problem;
use crate::render::{Control, Tone};
use crate::solve::generate::{GenerateRequest, GeneratedLevel, generate};
use crate::solve::{Limits, Start};

const COUNT: usize = 4;
/// By how much the buttons change the range of moves.
const STEP: usize = 5;
/// How many candidates a search tries, and how long it may take.
const WORK: (usize, Duration) = (60_000, Duration::from_secs(30));

#[derive(Default)]
pub struct Suggestions {
    least: usize,
    most: Option<usize>,
    /// How many searches there have been, which is the seed of the next.
    searches: u64,
    task: Option<Task<Result<Vec<Suggestion>, Problem>>>,
}

struct Suggestion {
    level: Arc<Level>,
    scene: Arc<Scene>,
    moves: usize,
}

impl Suggestions {
    pub fn is_idle(&self) -> bool {
        self.task.is_none()
    }

    pub fn adjust_range(&mut self, end: RangeEnd, way: isize) {
        let step = |moves: usize| moves.saturating_add_signed(way * STEP as isize);
        match end {
            RangeEnd::Least => self.least = step(self.least),
            RangeEnd::Most => self.most = Some(step(self.most.unwrap_or(self.least))),
        }
        self.most.take_if(|most| *most <= self.least);
    }

    /// Starts a search, or stops the one that runs and keeps what it has.
    pub fn toggle(&mut self, draft: &Draft, tools: &Tools, jobs: &dyn Jobs) {
        if let Some(task) = self.task.as_ref().filter(|task| !task.is_over) {
            return task.progress.cancel();
        }
        let is_left_out =
            |pos: &_| tools.selection.as_ref().is_some_and(|selection| !selection.region.contains(*pos));
        let request = GenerateRequest {
            start: Start::new(draft.played_on(&draft.drawing), &draft.mods),
            locked: draft
                .drawing
                .bounds()
                .cells()
                .filter(is_left_out)
                .chain(tools.locked.iter().copied())
                .collect(),
            moves: self.least.max(1)..=self.most.unwrap_or(usize::MAX),
            count: COUNT,
            seed: self.searches,
            work: Some(WORK.0),
            crops: false,
        };
        let limits = Limits { time: WORK.1, threads: jobs.threads(), ..BUDGET };
        self.searches += 1;
        self.task = Some(Task::spawn(jobs, move |progress, reply| {
            let picture = |GeneratedLevel { level, solution, .. }: &GeneratedLevel| Suggestion {
                scene: Arc::new(Sketch::new(level, &request.start.files).scene),
                level: Arc::new(level.clone()),
                moves: solution.moves,
            };
            let pictures = |best: &[GeneratedLevel]| best.iter().map(picture).collect();
            reply(
                generate(&request, &limits, progress, |best| reply(Ok(pictures(best))))
                    .map(|best| pictures(&best)),
            );
        }));
    }

    pub fn poll(&mut self) -> bool {
        self.task.as_mut().is_some_and(Task::poll)
    }

    pub fn entries(&self, tools: &Tools) -> Vec<Entry> {
        let stepper = |label, value, end| {
            Entry::new(label, Control::Stepper(value)).does(Action::Editing(Editing::AdjustRange(end, 1)))
        };
        let (label, note) = match (self.task.as_ref().filter(|task| !task.is_over), &tools.selection) {
            (Some(_), _) => (t!("editor-stop"), t!("searching")),
            (None, Some(_)) => (t!("editor-search-selection"), String::new()),
            (None, None) => (t!("editor-search-board"), String::new()),
        };
        let mut entries = vec![
            stepper(t!("editor-least"), self.least.max(1).to_string(), RangeEnd::Least),
            stepper(t!("editor-most"), self.most.map_or("∞".into(), |most| most.to_string()), RangeEnd::Most),
            Entry::new(label, Control::Button).note(note).does(Action::Editing(Editing::Suggest)),
        ];
        match self.task.as_ref().and_then(|task| Some((task.answer.as_ref()?, task.is_over))) {
            Some((Ok(best), true)) if best.is_empty() => {
                entries.push(Entry::text(t!("editor-none-found"), Tone::Notable))
            }
            Some((Ok(best), _)) => entries.extend(best.iter().map(offer)),
            Some((Err(problem), _)) => entries
                .push(Entry::text(problem.message(), Tone::Bad).note(problem.advice().unwrap_or_default())),
            None => {}
        }
        entries
    }
}

fn offer(Suggestion { level, scene, moves }: &Suggestion) -> Entry {
    let level = level.clone();
    Entry::new(t!("editor-moves", moves = *moves), Control::Picture(scene.clone())).adjusts(
        move |draft, _| {
            let (puzzle, new) = (&mut draft.change().puzzle, &level.puzzle);
            (puzzle.rows, puzzle.thin_walls, puzzle.legend) =
                (new.rows.clone(), new.thin_walls.clone(), new.legend.clone());
        },
    )
}
