//! Compiles rules, one after another, into a program.

mod contradiction;
mod settling;
mod variant;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::expand::{Expanded, Expander};
use super::names::Names;
use super::parser::parse;
use super::program::{Group, PlaneId, PlaneKey, Program, Rule, Selector, Variant};
use super::syntax::{self, Line, Mistake};
use crate::world::{Tag, Vocabulary};
use variant::VariantCompiler;

/// How many variants a level's rules can have in all.
const MAX_VARIANTS: usize = 200_000;

/// What comes with a rule's text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RuleOptions {
    pub has_condition: bool,
    pub has_action: bool,
    /// The rule gets no variants. It can still lead a group.
    pub is_off: bool,
}

/// A variant, with what decides its place in the program.
struct Draft {
    variant: Variant,
    expanded: Expanded,
    is_late: bool,
    /// The index of the first rule of its group.
    leader: usize,
}

pub struct Compiler<'a> {
    names: &'a Names,
    vocabulary: &'a Vocabulary,
    planes: PlaneTable,
    rules: Vec<Rule>,
    drafts: Vec<Draft>,
    /// The first rule of the group that a `+` would join.
    leader: Option<usize>,
    random_leaders: FxHashSet<usize>,
    /// The rules in each loop that has ended.
    loops: Vec<Range<usize>>,
    open_loop: Option<usize>,
}

/// Gives each different plane a number.
struct PlaneTable {
    keys: Vec<PlaneKey>,
    ids: FxHashMap<PlaneKey, PlaneId>,
}

impl PlaneTable {
    fn id(&mut self, key: PlaneKey) -> PlaneId {
        *self.ids.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.keys.len() as PlaneId - 1
        })
    }
}

impl<'a> Compiler<'a> {
    pub fn new(names: &'a Names, vocabulary: &'a Vocabulary) -> Self {
        // No thing is in the plane `ON_MAP`.
        let on_map = PlaneKey { selector: Selector::Kinds([].into()), wish: None };
        let planes = PlaneTable { keys: vec![on_map], ids: FxHashMap::default() };
        let (rules, drafts, leader, random_leaders, loops, open_loop) = Default::default();
        Self { names, vocabulary, planes, rules, drafts, leader, random_leaders, loops, open_loop }
    }

    /// Adds a rule, or one end of a loop. For a rule that can never match, it returns the reason.
    pub fn add(&mut self, text: &str, options: RuleOptions) -> Result<Option<String>, Mistake> {
        let (index, whole) = (self.rules.len(), 0..text.len());
        self.rules.push(Rule::default());
        match (parse(text, &|name| self.names.meaning(name, self.vocabulary).is_some())?, self.open_loop) {
            (Line::Rule(rule), _) => return self.add_rule(&rule, options),
            (Line::StartLoop, None) => self.open_loop = Some(index),
            (Line::StartLoop, Some(_)) => {
                let advice =
                    "end the other one first, with `endloop`. Inside a loop, `+` makes a smaller one";
                return Err(Mistake::new(&whole, "a loop cannot be inside another", advice));
            }
            (Line::EndLoop, Some(start)) => {
                self.loops.push(start..index);
                self.open_loop = None;
            }
            (Line::EndLoop, None) => {
                return Err(Mistake::new(&whole, "this ends no loop", "begin one with `startloop`"));
            }
        }
        Ok(None)
    }

    /// Ends the rules of one mod, past which no group or loop reaches. Returns the index of a `startloop` with no end.
    pub fn end_section(&mut self) -> Option<usize> {
        self.leader = None;
        self.open_loop.take()
    }

    fn add_rule(&mut self, rule: &syntax::Rule, options: RuleOptions) -> Result<Option<String>, Mistake> {
        let index = self.rules.len() - 1;
        let RuleOptions { has_condition, has_action, is_off } = options;
        if rule.right.is_empty() && rule.commands.is_empty() && !has_action {
            let advice = "add `->` and what the cells become, or a command such as `cancel`";
            return Err(Mistake::new(&rule.left[0].span, "this rule does nothing", advice));
        }
        let leader = match &rule.plus {
            Some(plus) => self.leader.ok_or_else(|| {
                Mistake::new(plus, "there is no rule before this one to form a group with", "remove the `+`")
            })?,
            None => index,
        };
        self.leader = Some(leader);
        if rule.is_random && leader == index {
            self.random_leaders.insert(index);
        }
        if is_off {
            return Ok(None);
        }
        let (commands, is_rigid) = (rule.commands.clone(), rule.is_rigid && !rule.is_late);
        self.rules[index] =
            Rule { has_commands: !commands.is_empty(), commands, is_rigid, has_condition, has_action };
        let (names, vocabulary) = (self.names, self.vocabulary);
        let (mut reason, mut can_match) = (None, false);
        for expanded in (Expander { rule, names, vocabulary }).expand(MAX_VARIANTS - self.drafts.len())? {
            let shared_layer = contradiction::shared_layer(&expanded, names, vocabulary);
            let is_discarded = shared_layer.is_some();
            let found = shared_layer.or_else(|| contradiction::in_a_cell(&expanded, vocabulary));
            can_match |= found.is_none();
            if !is_discarded {
                let compiler =
                    VariantCompiler { names, vocabulary, planes: &mut self.planes, rule: &self.rules[index] };
                match compiler.compile(&expanded, index) {
                    Ok(variant) => {
                        self.drafts.push(Draft { variant, expanded, is_late: rule.is_late, leader })
                    }
                    // The right side of a variant that cannot match does not matter.
                    Err(_) if found.is_some() => {}
                    Err(message) => {
                        let side = rule.right.first().unwrap_or(&rule.left[0]);
                        return Err(Mistake::new(&side.span, message, "put only one of them in that cell"));
                    }
                }
            }
            reason = found.or(reason);
        }
        Ok(reason.filter(|_| !can_match))
    }

    pub fn finish(mut self) -> Program {
        self.drafts.sort_by_key(|draft| draft.is_late);
        let drafts = without_repeats(self.drafts, &self.rules);
        let loop_of = |draft: &Draft| self.loops.iter().position(|rules| rules.contains(&draft.leader));
        let (mut groups, mut start) = (Vec::new(), 0);
        for block in drafts.chunk_by(|a, b| a.is_late == b.is_late && loop_of(a) == loop_of(b)) {
            let enclosing_loop = loop_of(&block[0]).map(|_| start..start + block.len());
            for group in block.chunk_by(|a, b| a.leader == b.leader) {
                let is_random = self.random_leaders.contains(&group[0].leader);
                let enclosing_loop = enclosing_loop.clone();
                groups.push(Group { variants: start..start + group.len(), enclosing_loop, is_random });
                start += group.len();
            }
        }
        let first_late = drafts.partition_point(|draft| !draft.is_late);
        let mut variants: Vec<_> = drafts.into_iter().map(|draft| draft.variant).collect();
        for (index, group) in groups.iter().enumerate() {
            for variant in &mut variants[group.variants.clone()] {
                variant.group = index;
            }
        }
        let tags = std::iter::once(Tag::LEVEL).chain(self.vocabulary.tags());
        Program {
            planes: self.planes.keys,
            rules: self.rules,
            places_solids: variants.iter().any(|variant| variant.needs_room),
            variants,
            groups,
            first_late,
            layers: tags.map(|tag| self.names.layers.get(&tag).copied()).collect(),
        }
    }
}

/// Keeps only the last of the variants of a rule that are the same, such as those of a rule that is its own mirror image.
/// A rule with a condition keeps both images, since the condition gets the things in another order.
fn without_repeats(drafts: Vec<Draft>, rules: &[Rule]) -> Vec<Draft> {
    let mut seen = FxHashSet::default();
    let mut is_kept = Vec::new();
    for Draft { variant, expanded, .. } in drafts.iter().rev() {
        let order = rules[variant.rule].has_condition && expanded.is_reversed;
        is_kept.push(seen.insert((variant.rule, expanded.dir, &expanded.cells, order)));
    }
    drafts.into_iter().filter(|_| is_kept.pop() == Some(true)).collect()
}
