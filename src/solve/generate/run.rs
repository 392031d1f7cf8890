//! One run of simulated annealing, from the author's board to the best that it can find.

use std::sync::Arc;
use std::time::Instant;

use super::Brief;
use super::merit::Merit;
use super::mutation::{Dice, Mutator};
use crate::level::Level;
use crate::level::drawing::Drawing;
use crate::rules::Engine;
use crate::solve::Watch;
use crate::solve::general::{Scope, Survey, Surveyor};
use crate::world::scramble;

/// The share of its score that a step may typically lose, at a run's start and at its end.
const TEMPERATURE: (f64, f64) = (0.15, 0.02);
/// What is left of the score for each mod that the level can be won without.
const NEEDLESS: f64 = 0.5;
/// How many positions a candidate may have at first, and at most. It doubles while too many hide every win.
const POSITIONS: (usize, usize) = (20_000, 1_280_000);
const DOUBLING_INTERVAL: usize = 16;
/// About how many times as long it takes to prove a candidate as to rate it.
const PROOF_COST: u32 = 4;

/// A board that can be won in the wanted number of moves, and seems to need its mods.
pub struct Candidate {
    pub drawing: Drawing,
    pub merit: Merit,
    /// How much of its graph it took to see that.
    pub scope: Scope,
}

pub struct Run<'a> {
    brief: &'a Brief,
    mutator: &'a Mutator,
    /// It ends early enough to prove the run's best candidate.
    watch: Watch<'a>,
    dice: Dice,
    scope: Scope,
    /// How many boards have had too many positions, while none could be won.
    overflows: usize,
    judge: Judge,
}

/// A board's worth to the search.
struct Rating {
    score: f64,
    /// Set if it is all that the author has asked for.
    merit: Option<Merit>,
}

impl<'a> Run<'a> {
    pub fn new(brief: &'a Brief, mutator: &'a Mutator, number: u64, watch: Watch<'a>) -> Self {
        let scope = Scope { most_positions: POSITIONS.0, prunes: true, ends_at_first_win: false };
        let dice = Dice(scramble(scramble(brief.seed) ^ number));
        Self { brief, mutator, watch, dice, scope, overflows: 0, judge: Judge::new(brief) }
    }

    /// Tries so many boards. It gives each that was the best so far, in that order.
    pub fn anneal(&mut self, length: usize) -> Vec<Candidate> {
        let (mut present, mut score, mut bests) =
            (self.mutator.original.clone(), 0.0, Vec::<Candidate>::new());
        let (mut record, whole) = (0.0, self.watch);
        for step in 0..length {
            if !self.watch.report(1, 0) {
                break;
            }
            let (mut drawing, started) = (present.clone(), Instant::now());
            // Until a board can be won there is no slope to climb, so each try is a leap.
            let changes = if score > 0.0 {
                1 + self.dice.below(4) / 2
            } else {
                1 + self.dice.below(self.mutator.free.len())
            };
            (0..changes).for_each(|_| self.mutator.mutate(&mut drawing, &mut self.dice));
            let heat = TEMPERATURE.0 * (TEMPERATURE.1 / TEMPERATURE.0).powf(step as f64 / length as f64);
            let least = score * (1.0 + heat * self.dice.share().ln());
            let mut rating = self.rate(&drawing, self.scope, least, score == 0.0);
            if self.scope.prunes && rating.as_ref().is_some_and(|rating| rating.score > record) {
                // The rules may free what looks stuck, so each record is checked without that guess.
                rating = self.rate(&drawing, Scope { prunes: false, ..self.scope }, least, false).or(rating);
            }
            let Some(rating) = rating else { continue };
            let is_best = |merit: &Merit| bests.last().is_none_or(|best| merit.score() > best.merit.score());
            if let Some(merit) = rating.merit.filter(is_best) {
                bests.push(Candidate { drawing: drawing.clone(), merit, scope: self.scope });
                self.watch = whole.reserving(started.elapsed() * PROOF_COST);
            }
            (present, score, record) = (drawing, rating.score, rating.score.max(record));
        }
        bests
    }

    /// `None` for a board that cannot be won, or that scores less than `least`.
    fn rate(&mut self, drawing: &Drawing, scope: Scope, least: f64, is_lost: bool) -> Option<Rating> {
        let level = Arc::new(drawing.put_into(&self.brief.start.level));
        // Mods refuse many a random board.
        let survey =
            self.judge.surveyor.survey(&level, scope, &self.watch).ok().filter(|survey| !survey.looks_won)?;
        self.scope.prunes &= !survey.refutes_pruning;
        if survey.strides.is_empty() {
            self.overflows += usize::from(is_lost && !survey.is_whole);
            self.scope.most_positions =
                (POSITIONS.0 << (self.overflows / DOUBLING_INTERVAL).min(16)).min(POSITIONS.1);
            return None;
        }
        let (merit, wanted) = (Merit::of(&survey, drawing), &self.brief.moves);
        let nearest = merit.moves.clamp(*wanted.start(), *wanted.end());
        let fit = (1 + nearest.min(merit.moves)) as f64 / (1 + nearest.max(merit.moves)) as f64;
        let score = Some(merit.score() * fit.powi(if merit.moves > nearest { 4 } else { 1 }))
            .filter(|&score| score >= least)?;
        let needless = self.judge.count_needless(
            &level,
            &survey,
            Scope { prunes: self.scope.prunes, ..scope },
            &self.watch,
        );
        // A survey that was cut short may have missed a way round a mod.
        if self.watch.is_over() {
            return None;
        }
        let score = Some(score * NEEDLESS.powi(needless as i32)).filter(|&score| score >= least)?;
        Some(Rating {
            score,
            merit: (needless == 0 && nearest == merit.moves && merit.moves > 0).then_some(merit),
        })
    }
}

/// Surveys boards under their rules, and with each mod switched off.
pub struct Judge {
    pub surveyor: Surveyor,
    without: Vec<(String, Surveyor)>,
}

impl Judge {
    pub fn new(brief: &Brief) -> Self {
        let (level, files) = (&brief.start.level, &brief.start.files);
        let names = level.puzzle.rules.iter().map(|rule| &rule.name);
        let switches = names.filter(|name| Engine::load(&switched_off(level, name), files).is_ok());
        Self {
            surveyor: Surveyor::new(files),
            without: switches.map(|name| (name.clone(), Surveyor::new(files))).collect(),
        }
    }

    /// How many mods there are without which a level has a solution that also wins with them.
    pub fn count_needless(
        &mut self,
        level: &Arc<Level>,
        survey: &Survey,
        scope: Scope,
        watch: &Watch,
    ) -> usize {
        let Self { surveyor, without } = self;
        let scope = Scope { ends_at_first_win: true, ..scope };
        let is_needless = |(name, plain): &mut (String, Surveyor)| {
            let Ok(found) = plain.survey(&switched_off(level, name), scope, watch) else { return false };
            let wins_without =
                |plain: &mut Surveyor| plain.is_won_by(&switched_off(level, name), survey) == Ok(true);
            !found.strides.is_empty()
                && (surveyor.is_won_by(level, &found) == Ok(true)
                    || found.moves() >= survey.moves() && wins_without(plain))
        };
        without.iter_mut().map(is_needless).filter(|&is_needless| is_needless).count()
    }
}

fn switched_off(level: &Level, name: &str) -> Arc<Level> {
    let mut level = level.clone();
    level.puzzle.switched_off = Some(name.into());
    Arc::new(level)
}
