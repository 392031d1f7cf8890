//! What the checks have found out about one level, and which of them are still due.

use std::rc::Rc;

use super::checks::{Check, Outcome, Replayed};
use super::rules_key;
use crate::app::workspace::LevelId;
use crate::level::{Claim, Level, puzzle_key};
use crate::problem::Problem;
use crate::solve::{Health, Metric, Verdict};

pub struct HealthReport {
    pub id: LevelId,
    pub level: Rc<Level>,
    /// Counts the saves that have changed the level's puzzle or its mods.
    pub revision: usize,
    /// Why the level cannot be checked.
    pub problem: Option<Problem>,
    replayed: Option<Replayed>,
    verdict: Option<Verdict>,
    /// The verdicts on avoiding claims, which may include some that the level no longer makes.
    proofs: Vec<(Claim, Verdict)>,
}

/// A way to win a level.
#[derive(Clone, Copy)]
pub struct KnownWin<'a> {
    pub text: &'a str,
    pub moves: usize,
    /// No win has fewer moves.
    pub is_fewest: bool,
}

impl HealthReport {
    pub(super) fn new(id: LevelId, level: Rc<Level>) -> Self {
        Self { id, level, revision: 0, problem: None, replayed: None, verdict: None, proofs: Vec::new() }
    }

    pub(super) fn forget_all(&mut self) {
        *self = Self { revision: self.revision + 1, ..Self::new(self.id, self.level.clone()) };
    }

    /// Takes up a version of the level, and says whether that has changed what there is to check.
    pub(super) fn follow(&mut self, level: &Rc<Level>) -> bool {
        let old = std::mem::replace(&mut self.level, level.clone());
        if Rc::ptr_eq(&old, level) {
            return false;
        }
        if self.problem.is_some() || !plays_alike(&old, level) {
            self.forget_all();
            return true;
        }
        let has_new_records =
            !old.records.iter().map(|it| &it.moves).eq(level.records.iter().map(|it| &it.moves));
        if has_new_records {
            self.replayed = None;
        }
        has_new_records || old.intent != level.intent
    }

    pub(super) fn record(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Replayed(replayed) => self.replayed = Some(replayed),
            Outcome::Searched(verdict) => self.verdict = Some(verdict),
            Outcome::Proved(claim, verdict) => self.proofs.push((claim, verdict)),
            Outcome::Failed(problem) => self.problem = Some(problem),
        }
    }

    pub(super) fn next_check(&self) -> Option<Check> {
        if self.problem.is_some() || self.has_no_goal() {
            None
        } else if self.replayed.is_none() {
            Some(Check::Replay)
        } else if self.verdict.is_none() {
            Some(Check::Search)
        } else {
            self.level.intent.iter().find(|claim| self.proof_of(claim).is_none()).cloned().map(Check::Prove)
        }
    }

    /// Least for the level to search first: one whose stored solutions fail, then one whose stored solution is
    /// off its par, then one that a save has touched. Among equals, short solutions come first.
    pub(super) fn search_order(&self) -> impl Ord + use<> {
        let moves = self.stored().map(|win| win.moves);
        let is_off_par = moves.zip(self.level.par).is_some_and(|(moves, par)| moves != par);
        (!self.has_lost_solution(), !is_off_par, self.revision == 0, moves.unwrap_or(usize::MAX))
    }

    pub fn is_done(&self) -> bool {
        self.next_check().is_none()
    }

    pub fn has_no_goal(&self) -> bool {
        self.replayed.as_ref().is_some_and(|replayed| replayed.has_no_goal)
    }

    /// Whether the level stores a solution, and none wins.
    pub fn has_lost_solution(&self) -> bool {
        self.replayed.as_ref().is_some_and(|replayed| replayed.best.is_none())
            && self.level.records.iter().any(|record| record.must_win)
    }

    /// `None` until the level has been replayed and searched.
    pub fn health(&self) -> Option<Health> {
        self.replayed.as_ref()?;
        Some(Health::of(self.stored().map(|win| win.moves), self.level.par, self.verdict.as_ref()?))
    }

    /// The shortest stored solution that wins.
    pub fn stored(&self) -> Option<KnownWin<'_>> {
        let (moves, text) = self.replayed.as_ref()?.best.as_ref()?;
        Some(KnownWin { text, moves: *moves, is_fewest: false })
    }

    /// The shortest known win, if keeping it would change the level's solution or its par.
    pub fn new_best(&self) -> Option<KnownWin<'_>> {
        self.health()?;
        let (stored, found) = (self.stored(), self.verdict.as_ref().and_then(win_of));
        let best = found.into_iter().chain(stored).min_by_key(|win| win.moves)?;
        let moves_par =
            self.level.par.is_none_or(|par| best.moves < par || best.is_fewest && best.moves > par);
        (moves_par || stored.is_none_or(|stored| best.moves < stored.moves)).then_some(best)
    }

    /// The first claim of the intent that a win avoids, with that win.
    pub fn avoided_claim(&self) -> Option<(&Claim, KnownWin<'_>)> {
        self.level.intent.iter().find_map(|claim| Some((claim, win_of(self.proof_of(claim)?)?)))
    }

    /// Whether every claim of the intent has been proved.
    pub fn is_intent_proved(&self) -> bool {
        self.level.intent.iter().all(|claim| matches!(self.proof_of(claim), Some(Verdict::Unsolvable { .. })))
    }

    fn proof_of(&self, claim: &Claim) -> Option<&Verdict> {
        let is_same = |other: &Claim| other.counted == claim.counted && other.at_least == claim.at_least;
        self.proofs.iter().find(|(other, _)| is_same(other)).map(|(_, verdict)| verdict)
    }
}

fn win_of(verdict: &Verdict) -> Option<KnownWin<'_>> {
    let Verdict::Solved(found) = verdict else { return None };
    Some(KnownWin { text: &found.text, moves: found.moves, is_fewest: found.optimal == Some(Metric::Moves) })
}

/// Whether two versions of a level are the same puzzle, given the same mod files.
fn plays_alike(old: &Level, new: &Level) -> bool {
    let [old_mod, new_mod] = [old, new].map(|it| it.puzzle.embedded_mod.as_ref().map(|source| &source.text));
    new.origin.fault.is_none()
        && old.glyph_rows() == new.glyph_rows()
        && old.puzzle.seed == new.puzzle.seed
        && old_mod == new_mod
        && rules_key(old) == rules_key(new)
        && puzzle_key(old) == puzzle_key(new)
}
