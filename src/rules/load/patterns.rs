//! Compiles the mods' pattern rules, with their aliases and collision layers.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::merge::{declarations, unknown_name};
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::model::traits::WALL;
use crate::rules::model::{Contents, Declaration, Mod, ModLine, PatternRule, Patterns, TurnStyle};
use crate::rules::pattern::{Alias, Compiler, Members, Mistake, Names, Program, RuleOptions, Wish};
use crate::world::{Tag, Tags, Vocabulary};

thread_local! {
    /// Every edit of a map loads its rules again, and a large game's take long to compile.
    static LAST_COMPILED: Cell<Option<(Input, Compiled)>> = const { Cell::new(None) };
}

/// All that a program is compiled from.
#[derive(PartialEq)]
struct Input {
    names: Names,
    vocabulary: Vocabulary,
    /// The rules of each mod.
    sections: Vec<Vec<(Arc<str>, RuleOptions)>>,
}

struct Compiled {
    program: Rc<Program>,
    /// The index of each rule that can never match, with the reason.
    unmatchable: Vec<(usize, String)>,
}

/// The mods' aliases and collision layers, with what is needed to look up names in them.
pub struct PatternNames<'a> {
    names: Names,
    vocabulary: &'a Vocabulary,
    host: &'a Host,
}

impl<'a> PatternNames<'a> {
    pub fn merge(mods: &[Mod], vocabulary: &'a Vocabulary, host: &'a Host) -> Result<Self, Problem> {
        let mut merged = Self { names: Names::default(), vocabulary, host };
        for (_, place, declaration) in declarations(mods) {
            if let Declaration::Alias { name, members, needs_all } = declaration {
                merged.add_alias(name, members, *needs_all, place)?;
            }
        }
        let mut layers = 0..u16::MAX;
        for (_, place, declaration) in declarations(mods) {
            if let Declaration::CollisionLayer(members) = declaration {
                let too_many = || host.sources.problem(place, "there are too many collision layers");
                let layer = layers.next().ok_or_else(too_many)?;
                for kind in merged.kinds(members, false, place)? {
                    merged.names.layers.insert(kind, layer);
                }
            }
        }
        Ok(merged)
    }

    fn add_alias(
        &mut self,
        name: &str,
        members: &[String],
        needs_all: bool,
        place: ModLine,
    ) -> Result<(), Problem> {
        // Every level has the kind `wall`, even one whose rules use that name for several kinds of their own.
        if self.vocabulary.tag(name).is_some_and(|tag| self.vocabulary.is_kind(tag) && tag != WALL)
            || self.names.aliases.contains_key(name)
        {
            let problem = self.host.sources.problem(place, format!("the name `{name}` is already taken"));
            return Err(problem.advise("give the alias another name"));
        }
        let kinds = Members { name: name.into(), kinds: self.kinds(members, needs_all, place)?.into() };
        self.names
            .aliases
            .insert(name.to_owned(), if needs_all { Alias::All(kinds) } else { Alias::Any(kinds) });
        Ok(())
    }

    /// The kinds behind some names of kinds and aliases, in order. The aliases must all mean "any", or all mean "all".
    fn kinds(&self, names: &[String], needs_all: bool, place: ModLine) -> Result<Vec<Tag>, Problem> {
        let problem = |message: String| self.host.sources.problem(place, message);
        let (mut kinds, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for name in names {
            let own = match (self.names.aliases.get(name), self.vocabulary.tag(name)) {
                (Some(Alias::Any(own)), _) if !needs_all || own.len() == 1 => own.to_vec(),
                (Some(Alias::All(own)), _) if needs_all || own.len() == 1 => own.to_vec(),
                (Some(_), _) => {
                    let message = format!("`{name}` cannot be used here: `any` and `all` do not mix");
                    return Err(problem(message).advise("name its kinds one by one"));
                }
                (None, Some(kind)) if self.vocabulary.is_kind(kind) => vec![kind],
                (None, Some(_)) => return Err(problem(format!("`{name}` is a trait, not a kind"))),
                (None, None) => return Err(unknown_name(name, place, self.vocabulary, self.host)),
            };
            kinds.extend(own.into_iter().filter(|&kind| seen.insert(kind)));
        }
        if kinds.is_empty() { Err(problem("this names no kind".to_owned())) } else { Ok(kinds) }
    }

    /// What a cell must have to count as having one of some kinds, traits or aliases.
    pub fn contents(&self, names: &[String], place: ModLine) -> Result<Contents, Problem> {
        let needs_all =
            matches!(names, [only] if matches!(self.names.aliases.get(only), Some(Alias::All(_))));
        let mut tags = Tags::NONE;
        for name in names {
            match self.vocabulary.tag(name).filter(|_| !self.names.aliases.contains_key(name)) {
                Some(tag) => tags |= tag,
                None => {
                    tags = self
                        .kinds(std::slice::from_ref(name), needs_all, place)?
                        .into_iter()
                        .fold(tags, |all, kind| all | kind)
                }
            }
        }
        Ok(Contents { tags, needs_all })
    }

    /// Compiles the rules of all mods, in the order of the mods and then of their calls.
    pub fn compile(&self, mods: &[Mod]) -> Result<Patterns, Problem> {
        let sections: Vec<Vec<_>> = mods.iter().map(rules_of).collect();
        let written = |rule: &&PatternRule| (rule.text.clone(), options_of(rule));
        let input = Input {
            names: self.names.clone(),
            vocabulary: self.vocabulary.clone(),
            sections: sections.iter().map(|rules| rules.iter().map(written).collect()).collect(),
        };
        let compiled = match LAST_COMPILED.take().filter(|(last, _)| *last == input) {
            Some((_, compiled)) => compiled,
            None => self.compile_sections(&sections)?,
        };
        let rules: Vec<_> = sections.into_iter().flatten().cloned().collect();
        for (index, reason) in &compiled.unmatchable {
            self.host.sources.warn_at(rules[*index].place, &format!("this rule can never match: {reason}"));
        }
        let (program, style) = (compiled.program.clone(), self.style(mods)?);
        LAST_COMPILED.set(Some((input, compiled)));
        let keeps_checkpoints =
            program.commands().any(|it| it.checkpoint) && program.commands().any(|it| it.restart);
        let uses_action_key = program.reads(Wish::Action) && !style.has_no_action_key;
        let background_layer = self.layer_of("background").filter(|_| style.is_puzzlescript);
        Ok(Patterns {
            program,
            rules,
            style,
            background_layer,
            keeps_checkpoints,
            uses_action_key,
            ignores_identity: false,
        })
    }

    fn compile_sections(&self, sections: &[Vec<&PatternRule>]) -> Result<Compiled, Problem> {
        let mut compiler = Compiler::new(&self.names, self.vocabulary);
        let (mut places, mut unmatchable) = (Vec::new(), Vec::new());
        for rules in sections {
            for rule in rules {
                let reason =
                    compiler.add(&rule.text, options_of(rule)).map_err(|it| self.explain(rule, it))?;
                unmatchable.extend(reason.map(|reason| (places.len(), reason.to_string())));
                places.push(rule.place);
            }
            if let Some(start) = compiler.end_section() {
                let problem = self.host.sources.problem(places[start], "this loop never ends");
                return Err(problem.advise("add the rule `endloop` after its last rule"));
            }
        }
        Ok(Compiled { program: Rc::new(compiler.finish()), unmatchable })
    }

    /// The collision layer of a kind, or of the first kind of an alias.
    fn layer_of(&self, name: &str) -> Option<u16> {
        let kind = match self.names.aliases.get(name) {
            Some(Alias::Any(kinds) | Alias::All(kinds)) => kinds[0],
            None => self.vocabulary.tag(name)?,
        };
        self.names.layers.get(&kind).copied()
    }

    fn style(&self, mods: &[Mod]) -> Result<TurnStyle, Problem> {
        let mut style = None;
        for (_, place, declaration) in declarations(mods) {
            if let Declaration::Turns(own) = declaration
                && style.replace(*own).is_some_and(|other| other != *own)
            {
                let problem = self.host.sources.problem(place, "another call of `turns` says something else");
                return Err(problem.advise("call it once for a level's rules"));
            }
        }
        Ok(style.unwrap_or_default())
    }

    fn explain(&self, rule: &PatternRule, Mistake { span, message, advice }: Mistake) -> Problem {
        self.host.sources.problem(rule.place, message).mark(&rule.text, span).advise(advice)
    }
}

fn rules_of(owner: &Mod) -> Vec<&PatternRule> {
    let mut rules = Vec::new();
    for (_, declaration) in &owner.declarations {
        if let Declaration::Rule(rule) = declaration {
            rules.push(rule);
        }
    }
    rules
}

fn options_of(rule: &PatternRule) -> RuleOptions {
    RuleOptions {
        has_condition: rule.condition.is_some(),
        has_action: rule.has_action(),
        is_off: rule.is_off,
    }
}
