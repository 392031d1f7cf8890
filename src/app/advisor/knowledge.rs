//! What the searches have found out about one version of a level, and which is needed next.

use std::time::Duration;

use super::advice::{Badge, Remark, Solvability};
use super::attempt::MovePath;
use crate::app::outbox::Finding;
use crate::app::ports::jobs::{Answer, Effort, Job, Line};
use crate::game::Step;
use crate::problem::Problem;
use crate::solve::{Assumption, Metric};

#[derive(Default)]
pub struct Knowledge {
    stage: Stage,
    /// The shortest win from the start.
    best: Option<Line>,
    /// The player's best solution, in the move notation.
    own_best: Option<String>,
    /// The stored solutions that win, the player's best among them.
    stored_wins: Vec<Vec<Step>>,
    /// The player's latest win since the level was opened.
    own_win: MovePath,
    is_fewest: bool,
    is_unsolvable: bool,
    /// What those two rest on, beyond the rules.
    assumes: Vec<Assumption>,
    /// The moves of the shortest stored solution that wins.
    stored: Option<usize>,
    /// The line in the file of a stored solution that does not.
    broken: Option<usize>,
    /// What the search from the start took of the budget.
    pub spent: Duration,
    /// The mod's error that ended the search from the start.
    pub problem: Option<Problem>,
    /// The latest win that was found from a position in play, with the moves that led there.
    detour: MovePath,
    /// Moves after which there is no win, whatever follows.
    lost: Option<MovePath>,
    /// The latest position that a search could not decide.
    undecided: Option<(MovePath, Effort)>,
    /// How many of the moves of `lost` lead to a position that a search could not decide.
    doubtful: usize,
}

/// How far the verdict on the level has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Replaying,
    Assessing,
    Shortening,
    Settled,
}

impl Knowledge {
    pub fn new(own_best: Option<String>) -> Self {
        Self { own_best, ..Self::default() }
    }

    /// Takes note of the attempt in play, whose first `same` moves are as they were.
    /// Every other `attempt` here is that one, or a beginning of it.
    pub fn follow(&mut self, attempt: &[Step], same: usize) {
        let undecided = self.undecided.as_mut().map(|(path, _)| path);
        for path in [Some(&mut self.detour), Some(&mut self.own_win), self.lost.as_mut(), undecided]
            .into_iter()
            .flatten()
        {
            path.follow(attempt, same);
        }
    }

    /// The most pressing open question, given how hard the position after `attempt` is to be looked at.
    pub fn next_job(&self, attempt: &[Step], effort: Option<Effort>) -> Option<Job> {
        let probe = effort.and_then(|effort| {
            let steps = self.open_position(attempt, effort)?.into();
            Some(Job::Probe(steps, effort, self.wins().into_iter().map(Vec::from).collect()))
        });
        let is_asked = effort == Some(Effort::Full) && !attempt.is_empty();
        match self.stage {
            Stage::Replaying => Some(Job::Replay(self.own_best.clone())),
            Stage::Assessing | Stage::Shortening if is_asked && probe.is_some() => probe,
            Stage::Assessing => Some(Job::Assess),
            Stage::Shortening => Some(Job::Shorten),
            Stage::Settled => probe,
        }
    }

    /// The position itself while it is open. Once it is lost, the next to try in bisecting the attempt.
    fn open_position<'a>(&self, attempt: &'a [Step], effort: Effort) -> Option<&'a [Step]> {
        let Some(lost) = self.lost_after(attempt) else {
            let was_tried = self
                .undecided
                .as_ref()
                .is_some_and(|(path, tried)| path.after(attempt) == Some(&[]) && *tried >= effort);
            return (self.next_step(attempt).is_none() && !was_tried).then_some(attempt);
        };
        let good = self.last_winnable(attempt).unwrap_or(0).max(self.doubtful);
        (good + 1 < lost).then(|| &attempt[..good.midpoint(lost)])
    }

    /// Every known win from the start.
    fn wins(&self) -> Vec<&[Step]> {
        let found = [self.solution().unwrap_or_default(), &self.detour, &self.own_win];
        let mut wins = Vec::new();
        for win in found.into_iter().chain(self.stored_wins.iter().map(Vec::as_slice)) {
            if !win.is_empty() && !wins.contains(&win) {
                wins.push(win);
            }
        }
        wins
    }

    /// The most steps of an attempt that a known win begins with.
    fn last_winnable(&self, attempt: &[Step]) -> Option<usize> {
        self.wins().iter().map(|win| win.iter().zip(attempt).take_while(|(a, b)| a == b).count()).max()
    }

    /// How many steps a rewind keeps: all before a dead end, or where the search has given up, those that a known win shares.
    pub fn rewind_target(&self, attempt: &[Step]) -> Option<usize> {
        match self.lost_after(attempt) {
            Some(lost) => lost.checked_sub(1),
            None if self.is_open(attempt, Effort::Full) => None,
            None => self.last_winnable(attempt).filter(|&steps| steps < attempt.len()),
        }
    }

    pub fn learn(&mut self, job: &Job, answer: Result<Answer, Problem>) {
        let problem = answer.as_ref().err().cloned();
        let answer = answer.unwrap_or_default();
        // A dead end is never reported on a mod's claim alone.
        let is_lost = answer.is_unsolvable && answer.assumes.is_empty();
        match job {
            Job::Replay(_) => {
                self.stored_wins = answer.wins;
                self.stored = answer.line.as_ref().map(|line| line.moves);
                (self.best, self.broken, self.stage) = (answer.line, answer.broken, Stage::Assessing);
            }
            Job::Assess | Job::Shorten => {
                let moves = |line: &Option<Line>| line.as_ref().map(|line| line.moves);
                let found = moves(&answer.line);
                self.best = self.best.take().into_iter().chain(answer.line).min_by_key(|line| line.moves);
                // A stored solution may show that a mod's claim was wrong.
                self.is_fewest = answer.is_fewest && moves(&self.best) == found;
                self.is_unsolvable = answer.is_unsolvable && self.best.is_none();
                self.assumes = if self.is_fewest || self.is_unsolvable { answer.assumes } else { Vec::new() };
                (self.spent, self.problem) = (answer.took, problem);
                if is_lost && self.best.is_none() {
                    self.lose(&[]);
                } else if self.wins().is_empty() {
                    self.undecided = Some((MovePath::default(), Effort::Full));
                }
                let may_shorten = *job == Job::Assess && self.best.is_some() && !self.is_fewest;
                self.stage = if may_shorten { Stage::Shortening } else { Stage::Settled };
            }
            Job::Probe(steps, effort, wins) => match answer.line {
                Some(line) => self.detour = MovePath::new(line.steps),
                None if let Some(win) = wins.iter().find(|win| win.starts_with(steps)) => {
                    self.detour = MovePath::new(win.clone());
                }
                None if is_lost => {
                    // The player may have left these moves since.
                    self.follow(steps, 0);
                    self.lose(steps);
                }
                None if self.lost.as_ref().is_some_and(|lost| lost.starts_with(steps)) => {
                    self.doubtful = steps.len();
                    self.undecided = Some((MovePath::new(steps.clone()), *effort));
                }
                None => self.undecided = Some((MovePath::new(steps.clone()), *effort)),
            },
        }
    }

    /// Takes note of an attempt that has won.
    pub fn win(&mut self, attempt: &[Step]) {
        self.own_win.copy(attempt);
        self.undecided = None;
    }

    /// Takes note of a proof that there is no win after an attempt.
    pub fn lose(&mut self, attempt: &[Step]) {
        if self.lost_after(attempt).is_some() {
            return;
        }
        let lost = self.lost.get_or_insert_default();
        if self.doubtful >= attempt.len() || lost.after(attempt).is_none() {
            self.doubtful = 0;
        }
        lost.copy(attempt);
    }

    /// Opens again whatever a larger budget might settle, and says whether the verdict is among it.
    pub fn reopen(&mut self) -> bool {
        (self.undecided, self.doubtful, self.spent) = (None, 0, Duration::ZERO);
        if self.is_settled() && !self.is_fewest && !self.is_unsolvable() {
            self.stage = if self.best.is_some() { Stage::Shortening } else { Stage::Assessing };
        }
        !self.is_settled()
    }

    pub fn solution(&self) -> Option<&[Step]> {
        self.best.as_ref().map(|line| &line.steps[..])
    }

    pub fn best(&self) -> Option<(&Line, bool)> {
        self.best.as_ref().map(|line| (line, self.is_fewest))
    }

    /// The next move of the shortest known win that begins with `attempt`.
    pub fn next_step(&self, attempt: &[Step]) -> Option<Step> {
        self.steps_to_win(attempt).map(|rest| rest[0])
    }

    /// The steps from there to a win. Never empty.
    pub fn steps_to_win(&self, attempt: &[Step]) -> Option<&[Step]> {
        let on_best = self.solution().and_then(|line| line.strip_prefix(attempt));
        // A detour may have fewer steps and yet more moves.
        let detour = self.detour.after(attempt).filter(|_| !(self.is_fewest && on_best.is_some()));
        let rests = on_best.into_iter().chain(detour);
        rests.filter(|rest| !rest.is_empty()).min_by_key(|rest| rest.len())
    }

    /// After how many of its steps an attempt is known to be lost.
    pub fn lost_after(&self, attempt: &[Step]) -> Option<usize> {
        self.lost.as_ref().filter(|lost| lost.shared(attempt) == lost.len()).map(|lost| lost.len())
    }

    /// Whether a search from the position, or from one before it, is still to be made.
    pub fn is_open(&self, attempt: &[Step], effort: Effort) -> bool {
        self.open_position(attempt, effort).is_some()
    }

    fn is_unsolvable(&self) -> bool {
        self.is_unsolvable || self.lost_after(&[]).is_some()
    }

    pub fn is_settled(&self) -> bool {
        self.stage == Stage::Settled
    }

    pub fn badge(&self) -> Badge {
        let moves = self.best.as_ref().map(|line| line.moves);
        let solvability = match moves {
            Some(moves) if self.is_fewest => Solvability::Fewest(moves),
            Some(moves) if self.is_settled() => Solvability::Within(moves),
            Some(moves) => Solvability::Shortening(moves),
            None if self.is_unsolvable() => Solvability::Unsolvable,
            None if self.is_settled() => Solvability::Unknown,
            None => Solvability::Searching,
        };
        let beaten = self.stored.filter(|&stored| moves.is_some_and(|moves| moves < stored));
        let failed = self.problem.as_ref().map(|problem| Remark::Failed(problem.message().into()));
        let remark = failed.or(self.broken.map(Remark::Broken)).or(beaten.map(Remark::Beaten));
        Badge { solvability, assumes: self.assumes.clone(), remark }
    }

    pub fn finding(&self) -> Finding {
        Finding {
            verdict: match &self.best {
                Some(_) => "solved",
                None if self.is_unsolvable() => "unsolvable",
                None => "unknown",
            },
            solution: self.best.as_ref().map(|line| line.text.clone()),
            optimal: self.is_fewest.then_some(Metric::Moves),
            assumes: self.assumes.clone(),
        }
    }
}
