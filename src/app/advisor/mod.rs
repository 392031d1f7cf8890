//! Verdicts, hints, playback and warnings. It needs no window, is told the time, and never waits.

mod advice;
mod attempt;
mod knowledge;
mod search;
#[cfg(test)]
mod tests;

use std::mem;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::outbox::Finding;
use super::ports::jobs::{Answer, Effort, Job, Jobs, Line, Task};
use crate::controls::Request;
use crate::game::{Game, NextAction, Status, Step, playback_pause};
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::solve::{Limits, Start, StuckFinder};
use crate::world::Pos;
pub use advice::{Advice, Badge, Tip};
use attempt::Attempt;
use knowledge::Knowledge;

pub const BUDGET: Limits = Limits { time: Duration::from_secs(5), threads: 1, memory: 256 << 20 };
/// How often the player can ask for four times the time and twice the memory.
const MAX_BUDGET_RAISES: u32 = 3;
/// A search that nobody asked for gets one part in this many of the time.
const BACKGROUND_TIME_DIVISOR: u32 = 5;
/// Such a search begins by replaying the attempt, so none is made after more moves than this.
const MAX_BACKGROUND_MOVES: usize = 10_000;
/// Stuck boxes are looked for within the frame on boards up to this size. On larger ones the search does it.
const MOST_CELLS_AT_ONCE: usize = 1 << 16;
/// Between two moves of a playback.
const PLAYBACK_INTERVAL: Duration = Duration::from_millis(250);

/// What the advisor wants done to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Play(Step),
    /// Undo until this many steps are left.
    UndoTo(usize),
}

/// What the player has asked for, and is getting or waiting for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Guide {
    #[default]
    Off,
    Hint,
    /// The next move is due at this time.
    Playing(Instant),
    Paused,
    Rewind,
}

pub struct Advisor {
    jobs: Rc<dyn Jobs>,
    task: Option<(Job, Task<Result<Answer, Problem>>)>,
    /// The level from its start. `None` for one that has never loaded.
    puzzle: Option<Start>,
    known: Knowledge,
    /// How often the budget has been raised for this puzzle.
    raises: u32,
    /// The verdict has not been reported yet.
    owes_verdict: bool,
    attempt: Attempt,
    status: Status,
    /// The interval of the level's clock.
    tick: Option<Duration>,
    stuck: StuckFinder,
    dead_boxes: Vec<Pos>,
    guide: Guide,
    /// What the hint shows, if that is more than a step, and the steps that it was worked out from.
    next_action: (Option<NextAction>, Vec<Step>),
    /// The player has switched warnings off.
    is_quiet: bool,
    /// The level's clock is running, so the position would be gone before a search of it ended.
    is_clock_running: bool,
}

impl Advisor {
    pub fn new(jobs: Rc<dyn Jobs>) -> Self {
        Self {
            jobs,
            task: None,
            puzzle: None,
            known: Knowledge::default(),
            raises: 0,
            owes_verdict: false,
            attempt: Attempt::default(),
            status: Status::default(),
            tick: None,
            stuck: StuckFinder::default(),
            dead_boxes: Vec::new(),
            guide: Guide::default(),
            next_action: Default::default(),
            is_quiet: false,
            is_clock_running: false,
        }
    }

    /// Turns to another level or version. Its verdict is reported only if it has been announced.
    /// `own_best` is the player's best solution, in the move notation.
    pub fn open(&mut self, puzzle: Option<Start>, own_best: Option<String>, is_announced: bool) {
        let (known, owes_verdict) = (Knowledge::new(own_best), is_announced || self.owes_verdict);
        *self = Self { puzzle, known, owes_verdict, is_quiet: self.is_quiet, ..Self::new(self.jobs.clone()) };
    }

    /// Takes note of the position. A move that the advisor did not cue ends a playback,
    /// and a hint unless it is a step on its way or a tick.
    pub fn follow(&mut self, game: &Game) {
        let (before, hinted) = (self.attempt.len(), self.next_step());
        let (same, differs) = self.attempt.follow(game);
        self.known.follow(&self.attempt, same);
        let added = self.attempt.get(before..).filter(|_| same == before);
        let is_on_next_action = self.next_action.0.as_ref().is_some_and(|next_action| next_action.steps > 1)
            && added == Some(hinted.as_slice());
        let is_tick = matches!(added, Some([Step { input: Input::Tick, .. }]));
        if differs && !(self.guide == Guide::Hint && (is_on_next_action || is_tick)) {
            self.guide = Guide::Off;
        }
        let is_quick = game.engine().world().grid.size() <= MOST_CELLS_AT_ONCE;
        self.dead_boxes = if is_quick { self.stuck.find(game) } else { Vec::new() };
        (self.status, self.tick) = (game.status().clone(), game.tick_interval());
        if matches!(self.status, Status::Lost(_)) || !self.dead_boxes.is_empty() {
            self.known.lose(&self.attempt);
        }
        if self.is_won() {
            self.known.win(&self.attempt);
            self.guide = Guide::Off;
        }
    }

    /// Works out what the hint shows, if that is due.
    pub fn update_hint(&mut self, game: &mut Game) {
        let way =
            self.known.steps_to_win(&self.attempt).filter(|_| self.guide == Guide::Hint).unwrap_or_default();
        if way != self.next_action.1 {
            self.next_action = (if way.is_empty() { None } else { NextAction::of(game, way) }, way.to_vec());
        }
    }

    pub fn ask(&mut self, request: Request, now: Instant) {
        match (request, self.guide) {
            (Request::SearchLonger, _) => {
                (self.raises, self.task) = ((self.raises + 1).min(MAX_BUDGET_RAISES), None);
                self.owes_verdict |= self.known.reopen();
            }
            _ if self.is_won() => {}
            (Request::Hint, _) => self.guide = Guide::Hint,
            (Request::Play, Guide::Playing(_)) => self.guide = Guide::Paused,
            (Request::Play, _) => self.guide = Guide::Playing(now),
            (Request::Rewind, _) if self.known.rewind_target(&self.attempt).is_some() => {
                self.guide = Guide::Rewind
            }
            (Request::Rewind, _) => {}
        }
    }

    pub fn set_warnings(&mut self, are_on: bool) {
        self.is_quiet = !are_on;
    }

    pub fn set_clock_running(&mut self, is_running: bool) {
        self.is_clock_running = is_running;
    }

    /// Whether the position must stay as it is, for what the player has asked for. A hint to wait needs the ticks.
    pub fn holds_clock(&self) -> bool {
        match self.guide {
            Guide::Off => false,
            Guide::Hint => self.next_step().is_none_or(|step| step.input != Input::Tick),
            _ => true,
        }
    }

    /// Ends a hint or a playback.
    pub fn dismiss(&mut self) {
        self.guide = Guide::Off;
    }

    pub fn is_playing_back(&self) -> bool {
        matches!(self.guide, Guide::Playing(_) | Guide::Paused)
    }

    pub fn pause(&mut self) {
        if self.is_playing_back() {
            self.guide = Guide::Paused;
        }
    }

    /// The shortest known win from the start, and whether it has the fewest moves.
    pub fn best(&self) -> Option<(&Line, bool)> {
        self.known.best()
    }

    /// The verdict on the level from its start.
    pub fn badge(&self) -> Badge {
        self.known.badge()
    }

    /// Pauses a playback, and goes one move forwards or back.
    pub fn step(&mut self, forwards: bool) -> Option<Cue> {
        if !self.is_playing_back() {
            return None;
        }
        self.guide = Guide::Paused;
        if forwards {
            return self.advance();
        }
        self.attempt.pop().map(|_| Cue::UndoTo(self.attempt.len()))
    }

    /// Takes in an answer and sets the next search going. It says whether the advice may have changed.
    pub fn poll(&mut self) -> bool {
        let answered = self.task.as_mut().and_then(|(job, task)| Some((job.clone(), task.take()?)));
        let has_news = answered.is_some();
        if let Some((job, answer)) = answered {
            self.task = None;
            self.known.learn(&job, answer);
            self.known.follow(&self.attempt, 0);
        }
        let job = self.known.next_job(&self.attempt, self.effort());
        if job.as_ref() != self.task.as_ref().map(|(job, _)| job) {
            self.task = None;
            if let (Some(job), Some(puzzle)) = (job, &self.puzzle) {
                let limits = self.limits(&job);
                self.task = Some((job.clone(), Task::search(&*self.jobs, job, puzzle.clone(), limits)));
            }
        }
        has_news
    }

    /// What is to be done to the game now.
    pub fn cue(&mut self, now: Instant) -> Option<Cue> {
        match self.guide {
            Guide::Playing(due) if due <= now => {
                let cue = self.advance()?;
                let next = self.next_step().map(|step| step.input);
                let last = self.attempt.last().map(|step| step.input);
                self.guide = Guide::Playing(now + playback_pause(self.tick, [last, next], PLAYBACK_INTERVAL));
                Some(cue)
            }
            Guide::Rewind if !self.known.is_open(&self.attempt, Effort::Full) => {
                self.guide = Guide::Off;
                self.known.rewind_target(&self.attempt).map(Cue::UndoTo)
            }
            _ => None,
        }
    }

    /// When `cue` next has something, unless a search answers first.
    pub fn deadline(&self) -> Option<Instant> {
        match self.guide {
            Guide::Playing(due) => self.next_step().map(|_| due),
            _ => None,
        }
    }

    /// The verdict, once, when the searches from the start have ended; and the error that ended them.
    pub fn take_verdict(&mut self) -> Option<(Finding, Option<Problem>)> {
        let is_due = self.known.is_settled() && mem::take(&mut self.owes_verdict);
        is_due.then(|| (self.known.finding(), self.known.problem.clone()))
    }

    /// Whether a move of a solution is being given away.
    pub fn is_revealing(&self) -> bool {
        matches!(self.guide, Guide::Hint | Guide::Paused) && self.next_step().is_some()
    }

    pub fn advice(&self, game: &Game) -> Advice {
        let warns = !self.is_quiet || self.guide != Guide::Off;
        let dead_boxes = if warns { self.dead_boxes.clone() } else { Vec::new() };
        let tip = match (self.lost_after(), self.next_step(), self.guide) {
            (Some(_), _, Guide::Rewind) => Some(Tip::Searching),
            (Some(0), _, Guide::Off) => None,
            (Some(0), ..) => Some(Tip::Hopeless),
            (Some(_), ..) if !warns => None,
            (Some(steps), ..) => Some(Tip::DeadEnd {
                has_dead_box: !dead_boxes.is_empty(),
                back: (!self.is_clock_running && !self.known.is_open(&self.attempt, Effort::Glance))
                    .then(|| game.moves_in_last(self.attempt.len() + 1 - steps))
                    .filter(|&moves| moves > 0),
            }),
            (None, _, Guide::Off | Guide::Rewind) => None,
            (None, Some(_), Guide::Playing(_)) => Some(Tip::Playing),
            (None, Some(step), Guide::Paused) => Some(Tip::Paused(game.pieces().preview(step))),
            (None, Some(step), Guide::Hint) if let Some(next_action) = &self.next_action.0 => {
                Some(Tip::NextAction(game.pieces().preview(step), next_action.clone()))
            }
            (None, Some(step), Guide::Hint) => Some(Tip::Hint(game.pieces().preview(step))),
            (None, None, _) if self.known.is_open(&self.attempt, Effort::Full) => Some(Tip::Searching),
            (None, None, _) if let Some(steps) = self.known.rewind_target(&self.attempt) => {
                Some(Tip::GoBack(game.moves_in_last(self.attempt.len() - steps)))
            }
            (None, None, _) if !self.known.is_settled() => Some(Tip::Searching),
            (None, None, _) => Some(Tip::NoneFound),
        };
        Advice { badge: Some(self.known.badge()), dead_boxes, tip }
    }

    /// The solution's next move, which `follow` is then to expect.
    fn advance(&mut self) -> Option<Cue> {
        let step = self.next_step()?;
        self.attempt.push(step);
        Some(Cue::Play(step))
    }

    /// How hard to look at the position in play, if at all.
    fn effort(&self) -> Option<Effort> {
        match self.guide {
            Guide::Off if self.is_quiet || self.is_won() || self.attempt.len() > MAX_BACKGROUND_MOVES => None,
            Guide::Off if self.is_clock_running => None,
            Guide::Off => Some(Effort::Glance),
            _ => Some(Effort::Full),
        }
    }

    fn limits(&self, job: &Job) -> Limits {
        let whole = BUDGET.time * 4_u32.pow(self.raises);
        let time = match job {
            Job::Shorten => whole.saturating_sub(self.known.spent),
            Job::Probe(_, Effort::Glance, _) => whole / BACKGROUND_TIME_DIVISOR,
            _ => whole,
        };
        Limits { time, memory: BUDGET.memory << self.raises, ..BUDGET }
    }

    fn next_step(&self) -> Option<Step> {
        self.known.next_step(&self.attempt)
    }

    fn lost_after(&self) -> Option<usize> {
        self.known.lost_after(&self.attempt)
    }

    fn is_won(&self) -> bool {
        matches!(self.status, Status::Won(_))
    }
}
