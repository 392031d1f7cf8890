//! One run of simulated annealing, from the author's board to the best that it can find.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::GenerateRequest;
use super::mutation::{Mutator, Rng};
use super::quality::Quality;
use crate::level::drawing::Drawing;
use crate::level::{Claim, Level};
use crate::rules::Engine;
use crate::solve::Budget;
use crate::solve::search::analysis::{Analysis, Analyzer, Scope};
use crate::solve::search::intent::avoiding;
use crate::solve::search::needless::without_mod;
use crate::world::scramble;

/// The share of its score that a step may typically lose, at a run's start and at its end.
const TEMPERATURE: (f64, f64) = (0.15, 0.02);
/// What is left of the score for each mod that the level can be won without, and each stage of a claim that a win avoids.
const NEEDLESS: f64 = 0.5;
/// Into how many stages a claim's count is split, so that a board that comes nearer to it scores better.
const CLAIM_STAGES: u32 = 4;
/// How many positions a candidate may have at first, and at most. It doubles while too many hide every win.
const POSITIONS: (usize, usize) = (20_000, 1_280_000);
const DOUBLING_INTERVAL: usize = 16;
/// About how many times as long it takes to prove a candidate as to rate it.
const PROOF_COST: u32 = 4;

/// A board that can be won in the wanted number of moves, and seems to need its mods and to have its intent.
pub struct Candidate {
    pub drawing: Drawing,
    pub quality: Quality,
    /// How much of its graph it took to see that.
    pub scope: Scope,
}

pub struct Run<'a> {
    request: &'a GenerateRequest,
    mutator: &'a Mutator,
    /// The run's budget, which ends early enough to prove its best candidate.
    budget: Budget<'a>,
    rng: Rng,
    scope: Scope,
    /// How many boards have had too many positions, while none could be won.
    overflows: usize,
    mods: ModAnalyzer,
    /// The most that each board tried so far can score, by its [`fingerprint`].
    ceilings: FxHashMap<u64, f64>,
}

/// A board's worth to the search.
struct Rating {
    score: f64,
    /// Set if it is all that the author has asked for.
    quality: Option<Quality>,
}

impl<'a> Run<'a> {
    pub fn new(request: &'a GenerateRequest, mutator: &'a Mutator, number: u64, budget: Budget<'a>) -> Self {
        let scope = Scope { max_positions: POSITIONS.0, prunes: true, ends_at_first_win: false };
        let rng = Rng(scramble(scramble(request.seed) ^ number));
        Self {
            request,
            mutator,
            budget,
            rng,
            scope,
            overflows: 0,
            mods: ModAnalyzer::new(request),
            ceilings: FxHashMap::default(),
        }
    }

    /// Tries `length` boards. Returns each that was the best so far, in that order.
    pub fn anneal(&mut self, length: usize) -> Vec<Candidate> {
        let (mut present, mut score, mut bests) =
            (self.mutator.original.clone(), 0.0, Vec::<Candidate>::new());
        let (mut record, whole) = (0.0, self.budget);
        for step in 0..length {
            if !self.budget.report(1, 0) {
                break;
            }
            let (mut drawing, started) = (present.clone(), Instant::now());
            // Until a board can be won, no change scores better than another, so each try changes much.
            let changes = if score > 0.0 {
                1 + self.rng.below(4) / 2
            } else {
                1 + self.rng.below(self.mutator.free.len())
            };
            for _ in 0..changes {
                self.mutator.mutate(&mut drawing, &mut self.rng);
            }
            let heat = TEMPERATURE.0 * (TEMPERATURE.1 / TEMPERATURE.0).powf(step as f64 / length as f64);
            let least = score * (1.0 + heat * self.rng.fraction().ln());
            let mut rating = self.rate(&drawing, self.scope, least, score == 0.0);
            if self.scope.prunes && rating.as_ref().is_some_and(|rating| rating.score > record) {
                // The rules may free what looks stuck, so each record is checked without that guess.
                rating = self.rate(&drawing, Scope { prunes: false, ..self.scope }, least, false).or(rating);
            }
            let Some(rating) = rating else { continue };
            let is_best =
                |quality: &Quality| bests.last().is_none_or(|best| quality.score() > best.quality.score());
            if let Some(quality) = rating.quality.filter(is_best) {
                bests.push(Candidate { drawing: drawing.clone(), quality, scope: self.scope });
                self.budget = whole.reserving(started.elapsed() * PROOF_COST);
            }
            (present, score, record) = (drawing, rating.score, rating.score.max(record));
        }
        bests
    }

    /// Analyses and scores a board. `None` if it cannot be won, or scores less than `least`.
    fn rate(&mut self, drawing: &Drawing, scope: Scope, least: f64, has_no_win_yet: bool) -> Option<Rating> {
        let key = fingerprint(drawing, scope);
        if !has_no_win_yet && self.ceilings.get(&key).is_some_and(|&ceiling| ceiling < least) {
            return None;
        }
        self.ceilings.insert(key, f64::NEG_INFINITY);
        let (level, wanted) = (Arc::new(drawing.put_into(&self.request.start.level)), &self.request.moves);
        // Only the whole graph can refute the pruning.
        let checks_pruning = self.scope.prunes && !scope.prunes;
        let is_promising =
            |analysis: &Analysis| checks_pruning || score(&Quality::of(analysis, drawing), wanted) >= least;
        // Mods refuse many a random board.
        let analysis = self.mods.analyzer.analyze_if(&level, scope, &self.budget, is_promising);
        let analysis = analysis.ok().filter(|analysis| !analysis.looks_won)?;
        self.scope.prunes &= !analysis.refutes_pruning;
        if analysis.solution.is_empty() {
            self.overflows += usize::from(has_no_win_yet && !analysis.is_complete);
            self.scope.max_positions =
                (POSITIONS.0 << (self.overflows / DOUBLING_INTERVAL).min(16)).min(POSITIONS.1);
            return None;
        }
        let quality = Quality::of(&analysis, drawing);
        let score = score(&quality, wanted);
        self.ceilings.insert(key, score);
        if score < least {
            return None;
        }
        let scope = Scope { prunes: self.scope.prunes, ..scope };
        let flaws = self.mods.count_flaws(&level, &analysis, scope, &self.budget);
        let score = score * NEEDLESS.powi(flaws as i32);
        self.ceilings.insert(key, score);
        // An analysis that was cut short may have missed a way round a mod or a claim.
        if self.budget.is_spent() || score < least {
            return None;
        }
        let is_wanted = flaws == 0 && wanted.contains(&quality.moves) && quality.moves > 0;
        Some(Rating { score, quality: is_wanted.then_some(quality) })
    }
}

/// A quality's score, lessened by how far its moves are from those wanted.
fn score(quality: &Quality, wanted: &RangeInclusive<usize>) -> f64 {
    let nearest = quality.moves.clamp(*wanted.start(), *wanted.end());
    let fit = (1 + nearest.min(quality.moves)) as f64 / (1 + nearest.max(quality.moves)) as f64;
    quality.score() * fit.powi(if quality.moves > nearest { 4 } else { 1 })
}

/// A hash of a board and of how it is analysed. A collision would only lose a candidate.
fn fingerprint(drawing: &Drawing, scope: Scope) -> u64 {
    let mut hasher = DefaultHasher::new();
    scope.hash(&mut hasher);
    for pos in drawing.bounds().cells() {
        for thing in drawing.pile(pos) {
            (pos, &thing.kind, &thing.fields).hash(&mut hasher);
        }
    }
    for wall in drawing.thin_walls() {
        (wall.pos, wall.side).hash(&mut hasher);
    }
    hasher.finish()
}

/// Analyses boards under their rules, with each mod switched off, and with each claim to be avoided.
pub struct ModAnalyzer {
    pub analyzer: Analyzer,
    without: Vec<(String, Analyzer)>,
    /// For each claim: the same claim with rising counts, up to its own.
    stages: Vec<Vec<(Claim, Analyzer)>>,
}

impl ModAnalyzer {
    pub fn new(request: &GenerateRequest) -> Self {
        let (level, files) = (&request.start.level, &request.start.files);
        let names = level.puzzle.rules.iter().map(|rule| &rule.name);
        let switches = names.filter(|name| Engine::load(&without_mod(level, name), files).is_ok());
        let stages = |claim: &Claim| {
            let count = claim.at_least.min(CLAIM_STAGES);
            let stage = |number| Claim { at_least: claim.at_least * number / count, ..claim.clone() };
            (1..=count).map(|number| (stage(number), Analyzer::new(files))).collect()
        };
        Self {
            analyzer: Analyzer::new(files),
            stages: level.intent.iter().map(stages).collect(),
            without: switches.map(|name| (name.clone(), Analyzer::new(files))).collect(),
        }
    }

    /// How many mods a level does not need, plus how many stages of its claims some win avoids.
    pub fn count_flaws(
        &mut self,
        level: &Arc<Level>,
        analysis: &Analysis,
        scope: Scope,
        budget: &Budget,
    ) -> usize {
        let mut flaws = self.count_needless(level, analysis, scope, budget);
        let scope = Scope { ends_at_first_win: true, ..scope };
        for stages in &mut self.stages {
            let first_avoided = stages.iter_mut().position(|(claim, analyzer)| {
                let level = avoiding(level, claim);
                analyzer.is_won_by(&level, analysis) != Ok(false)
                    || !analyzer.analyze(&level, scope, budget).is_ok_and(|found| found.solution.is_empty())
            });
            flaws += first_avoided.map_or(0, |first| stages.len() - first);
        }
        flaws
    }

    /// How many mods there are without which a level has a solution that also wins with them.
    fn count_needless(
        &mut self,
        level: &Arc<Level>,
        analysis: &Analysis,
        scope: Scope,
        budget: &Budget,
    ) -> usize {
        let Self { analyzer, without, .. } = self;
        let scope = Scope { ends_at_first_win: true, ..scope };
        let is_needless = |(name, plain): &mut (String, Analyzer)| {
            let Ok(found) = plain.analyze(&without_mod(level, name), scope, budget) else { return false };
            let wins_without =
                |plain: &mut Analyzer| plain.is_won_by(&without_mod(level, name), analysis) == Ok(true);
            !found.solution.is_empty()
                && (analyzer.is_won_by(level, &found) == Ok(true)
                    || found.moves() >= analysis.moves() && wins_without(plain))
        };
        without.iter_mut().map(is_needless).filter(|&is_needless| is_needless).count()
    }
}
