//! Runs the rules of a stage: loops of groups of variants, each until it changes nothing.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::agenda::Agenda;
use super::board::Board;
use super::client::{Client, Matched};
use super::random::Random;
use super::rewrite::{Rewrite, Scratch};
use super::search::{Match, Search, locate};
use super::sync;
use crate::problem::Problem;
use crate::rules::pattern::program::{Group, Program, Spot, Variant};
use crate::rules::pattern::syntax::Commands;
use crate::world::scramble;

/// After how many passes a group or a loop is ended, where things move by layers. It is PuzzleScript's number.
pub const MAX_PASSES: usize = 200;
/// What applying a rule once costs, in Lua instructions.
const APPLICATION_COST: usize = 4;

/// What is kept from one run to the next.
#[derive(Debug, Default)]
pub struct Memory {
    pub agenda: Agenda,
    /// By variant: when it was last found to have no match, by the planes' time.
    pub unmatched_at: Vec<Option<u64>>,
    /// The matches of the variant at hand, bracket after bracket, and where those of each bracket are.
    found: Vec<Match>,
    lists: Vec<Range<usize>>,
    /// One match for each bracket.
    tuple: Vec<Match>,
    matched: Vec<Matched>,
    /// A hash of each call of an action, in this run, by a rule that changes no cell.
    acted: FxHashSet<u64>,
    scratch: Scratch,
}

pub struct Run<'a, C> {
    pub program: &'a Program,
    pub client: &'a C,
    pub board: &'a mut Board,
    pub memory: &'a mut Memory,
    pub commands: &'a mut Commands,
    /// The groups that are left out, because a rigid move of theirs has failed.
    pub banned: &'a [u32],
    pub random: Random,
    /// The last rule to change something.
    pub last_rule: usize,
}

impl<C: Client> Run<'_, C> {
    pub fn stage(&mut self, variants: Range<usize>) -> Result<(), Problem> {
        self.memory.acted.clear();
        let (program, mut start) = (self.program, variants.start);
        while let Some(next) = self.next(start..variants.end) {
            let index = program.variants[next].group;
            start = match &program.groups[index].enclosing_loop {
                Some(range) => match self.repeat(|run| run.groups(range.clone()))? {
                    // As in PuzzleScript, the rules after a loop that had to be ended do not run.
                    MAX_PASSES if self.client.moves_by_layers() => break,
                    _ => range.end,
                },
                None => self.group(index).map(|_| program.groups[index].variants.end)?,
            };
        }
        Ok(())
    }

    #[inline]
    fn next(&mut self, variants: Range<usize>) -> Option<usize> {
        self.memory.agenda.next(&mut self.board.planes, variants)
    }

    /// Makes passes until one changes nothing, and returns how many changed something.
    #[inline]
    fn repeat(&mut self, pass: impl Fn(&mut Self) -> Result<bool, Problem>) -> Result<usize, Problem> {
        let mut passes = 0;
        while pass(self)? {
            passes += 1;
            if passes == MAX_PASSES && self.client.moves_by_layers() {
                self.client.report_unsettled(self.last_rule);
                break;
            }
        }
        Ok(passes)
    }

    fn groups(&mut self, mut variants: Range<usize>) -> Result<bool, Problem> {
        let mut changed = false;
        while let Some(next) = self.next(variants.clone()) {
            let index = self.program.variants[next].group;
            changed |= self.group(index)?;
            variants.start = self.program.groups[index].variants.end;
        }
        Ok(changed)
    }

    fn group(&mut self, index: usize) -> Result<bool, Problem> {
        let group = &self.program.groups[index];
        if self.banned.contains(&(index as u32)) {
            return Ok(false);
        }
        if group.is_random {
            return self.random_group(group);
        }
        let passes = self.repeat(|run| {
            let (mut variants, mut changed) = (group.variants.clone(), false);
            while let Some(next) = run.next(variants.clone()) {
                changed |= run.find(next)? && run.apply_all(next)?;
                variants.start = next + 1;
            }
            Ok(changed)
        })?;
        Ok(passes > 0)
    }

    /// Applies one of all the matches of a group's variants, each with the same chance.
    fn random_group(&mut self, group: &Group) -> Result<bool, Problem> {
        let (mut variants, mut count, mut chosen) = (group.variants.clone(), 0, None);
        while let Some(next) = self.next(variants.clone()) {
            let variant = &self.program.variants[next];
            for number in 0..if self.find(next)? { self.tuple_count(variant)? } else { 0 } {
                self.select_tuple(number);
                if self.meets_condition(variant)? {
                    count += 1;
                    if count == 1 || self.random.below(count, self.client) == 0 {
                        chosen = Some((next, number));
                    }
                }
            }
            variants.start = next + 1;
        }
        let Some((index, number)) = chosen else { return Ok(false) };
        self.find(index)?;
        self.select_tuple(number);
        self.apply(&self.program.variants[index])
    }

    /// Finds the matches of each of a variant's brackets, and says whether all have some.
    #[inline]
    fn find(&mut self, index: usize) -> Result<bool, Problem> {
        let (variant, planes) = (&self.program.variants[index], &self.board.planes);
        let Memory { agenda, unmatched_at, found, lists, .. } = &mut *self.memory;
        if let Some(&empty) = variant.required.iter().find(|&&plane| planes.count(plane) == 0) {
            agenda.postpone(index, empty);
            return Ok(false);
        }
        let is_local = variant.brackets.len() == 1 && variant.brackets[0].len() == 1;
        let within =
            unmatched_at[index].take().filter(|_| is_local).and_then(|time| planes.changed_since(time));
        found.clear();
        lists.clear();
        for bracket in &variant.brackets {
            let start = found.len();
            let work = Search::new(self.board, variant.dir).find(bracket, within.clone(), found);
            self.client.spend(variant.rule, work)?;
            if found.len() == start {
                agenda.dismiss(index);
                unmatched_at[index] = Some(planes.time());
                return Ok(false);
            }
            lists.push(start..found.len());
        }
        Ok(true)
    }

    /// In how many ways the brackets' matches combine. The budget is charged for trying them all.
    #[inline]
    fn tuple_count(&self, variant: &Variant) -> Result<usize, Problem> {
        let count = self.memory.lists.iter().fold(1, |count: usize, list| count.saturating_mul(list.len()));
        self.client.spend(variant.rule, count).map(|()| count)
    }

    /// Selects the combination with a number. The first bracket's match changes fastest.
    #[inline]
    fn select_tuple(&mut self, mut number: usize) {
        let Memory { found, lists, tuple, .. } = &mut *self.memory;
        tuple.clear();
        if lists.len() == 1 {
            return tuple.push(found[number]);
        }
        for list in lists.iter() {
            tuple.push(found[list.start + number % list.len()]);
            number /= list.len();
        }
    }

    /// Applies a variant to each of the matches that were found, unless an earlier one has spoilt it.
    #[inline]
    fn apply_all(&mut self, index: usize) -> Result<bool, Problem> {
        let variant = &self.program.variants[index];
        if variant.results.is_some() {
            self.memory.agenda.dismiss(index);
        }
        let rule = &self.program.rules[variant.rule];
        let is_command = variant.edits.is_empty() && !rule.has_condition && !rule.has_action;
        let mut changed = false;
        for number in 0..if is_command { 1 } else { self.tuple_count(variant)? } {
            self.select_tuple(number);
            let holds =
                !changed || Search::new(self.board, variant.dir).holds(&variant.brackets, &self.memory.tuple);
            if holds && self.meets_condition(variant)? {
                changed |= self.apply(variant)?;
            }
        }
        Ok(changed)
    }

    #[inline]
    fn meets_condition(&mut self, variant: &Variant) -> Result<bool, Problem> {
        if !self.program.rules[variant.rule].has_condition {
            return Ok(true);
        }
        self.bind_things(variant);
        let holds = self.client.condition(variant.rule, &self.memory.matched)?;
        sync::refresh(self.board, self.program, self.client);
        Ok(holds)
    }

    /// Applies a variant to the selected match, and says whether anything changed.
    #[inline]
    fn apply(&mut self, variant: &Variant) -> Result<bool, Problem> {
        let rule = &self.program.rules[variant.rule];
        if rule.has_action {
            self.bind_things(variant);
        }
        let mut rewrite = self.rewrite(variant);
        rewrite.bind();
        let mut changed = rewrite.apply();
        let acts =
            rule.has_action && (changed || variant.edits.is_empty() && self.is_first_call(variant.rule));
        let has_ordered = rule.has_commands && self.commands.add(&rule.commands);
        if changed || acts || has_ordered {
            self.report(variant)?;
        }
        if acts {
            sync::commit(self.board, self.client);
            let before = self.client.world().borrow().hash();
            self.client.action(variant.rule, &self.memory.matched)?;
            changed |= self.client.world().borrow().hash() != before;
            sync::refresh(self.board, self.program, self.client);
        }
        Ok(changed)
    }

    #[inline]
    fn report(&mut self, variant: &Variant) -> Result<(), Problem> {
        self.last_rule = variant.rule;
        let (tuple, stride) = (&self.memory.tuple, self.board.grid.stride(variant.dir));
        let spots = variant.brackets.iter().enumerate().flat_map(|(bracket, segments)| {
            let lengths = segments.iter().map(|segment| segment.length).enumerate();
            lengths.flat_map(move |(segment, length)| {
                (0..length).map(move |offset| Spot { bracket, segment, offset })
            })
        });
        self.client.report_fired(variant.rule, spots.map(|spot| locate(spot, tuple, stride)));
        self.client.spend(variant.rule, APPLICATION_COST)
    }

    #[inline]
    fn rewrite<'r>(&'r mut self, variant: &'r Variant) -> Rewrite<'r, C> {
        let Self { program, client, board, memory, random, .. } = self;
        Rewrite {
            program,
            variant,
            matches: &memory.tuple,
            board,
            scratch: &mut memory.scratch,
            random,
            client,
        }
    }

    /// Brings the world up to date for a mod's function, and lists the things that the function is to get.
    fn bind_things(&mut self, variant: &Variant) {
        sync::commit(self.board, self.client);
        self.rewrite(variant).bind();
        let Memory { matched, scratch, .. } = &mut *self.memory;
        matched.clear();
        matched.extend(
            scratch.bound.iter().map(|&(cell, it)| it.thing.map_or(Matched::Cell(cell), Matched::Thing)),
        );
    }

    /// Whether a rule's action has not had the matched things yet in this run, in any order.
    fn is_first_call(&mut self, rule: usize) -> bool {
        let number = |matched: &Matched| match *matched {
            Matched::Thing(id) => u64::from(id.0) + 1,
            Matched::Cell(cell) => (u64::from(cell.0) + 1) << 32,
        };
        let sum = self.memory.matched.iter().fold(0, |sum: u64, it| sum.wrapping_add(scramble(number(it))));
        self.memory.acted.insert(scramble(sum) ^ rule as u64)
    }
}
