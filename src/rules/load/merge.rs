//! Merges the declarations of all mods into one rulebook. Only the mods' names decide the order.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::claim::avoided_event;
use super::patterns::PatternNames;
use crate::level::{Claim, Counted, Level};
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::lua::advise_on_name;
use crate::rules::model::look::{Figure, Look, Mark};
use crate::rules::model::sounds::SoundBinding;
use crate::rules::model::traits::{self, CONTROLLED, PUSHABLE, SLIDES, SOLID};
use crate::rules::model::{
    Appearance, Condition, Declaration, DeclaredCondition, Filter, Hook, HookKind, Kind, Mod, ModLine, Names,
    Objective, Overlap, Rulebook, Selection, Traits,
};
use crate::world::{Cover, MAX_TAGS, Tag, Tags, Vocabulary};

/// The layer of a solid kind that names none. Other kinds lie on layer 0.
const SOLID_LAYER: i32 = 10;

/// Merges the mods' declarations into a rulebook, and returns it with its names of kinds and traits.
pub fn merge(mods: &[Mod], level: &Level, host: &Host) -> Result<(Rulebook, Vocabulary), Problem> {
    let mut merger = Merger { mods, host, vocabulary: traits::vocabulary(), book: Rulebook::default() };
    merger.assign_tags()?;
    merger.merge_kinds(level)?;
    merger.merge_hooks()?;
    merger.add_cell_looks();
    merger.merge_other_declarations()?;
    let names = PatternNames::merge(mods, &merger.vocabulary, host)?;
    let (objectives, patterns) = (merger.merge_objectives(&names)?, names.compile(mods)?);
    let Merger { mut book, vocabulary, .. } = merger;
    (book.objectives, book.patterns) = (objectives, patterns);
    let is_tested = book.objectives.iter().any(|objective| matches!(objective.condition, Condition::Test(_)));
    book.avoided = level.puzzle.avoided.as_ref().map(avoided_event);
    let runs_lua = !book.has_no_hooks() || is_tested || book.patterns.call_lua();
    // The hook that counts a claim's moves must make no difference to play.
    let counts_moves = matches!(level.puzzle.avoided, Some(Claim { counted: Counted::Moves(_), .. }));
    let sees_things =
        book.hooks_in_play().count() > counts_moves.into() || is_tested || book.patterns.call_lua();
    book.patterns.ignores_identity = book.patterns.style.is_puzzlescript
        || book.patterns.are_used() && !sees_things && book.selection.is_none();
    book.runs_lua = runs_lua
        || !book.estimates.is_empty()
        || !book.hopeless.is_empty()
        || !book.interchangeable.is_empty();
    book.fails_without_effect = !book.patterns.are_used()
        && !book.patterns.style.is_puzzlescript
        && !book.has_chains
        && book.all_hooks().all(|(kind, hook)| match kind {
            HookKind::Input | HookKind::Step | HookKind::Blocked | HookKind::Derive | HookKind::Rest => false,
            HookKind::Try => hook.only_vetoes,
            _ => true,
        });
    book.is_declarative = book.has_no_hooks()
        && !book.patterns.style.is_puzzlescript
        && !book.patterns.style.must_move
        && !is_tested
        && book.selection.is_none()
        && !book.has_chains;
    Ok((book, vocabulary))
}

/// Every declaration, with its mod and line.
pub fn declarations(mods: &[Mod]) -> impl Iterator<Item = (&Mod, ModLine, &Declaration)> {
    mods.iter().flat_map(|owner| owner.declarations.iter().map(move |(place, made)| (owner, *place, made)))
}

struct Merger<'a> {
    mods: &'a [Mod],
    host: &'a Host,
    vocabulary: Vocabulary,
    book: Rulebook,
}

impl Merger<'_> {
    /// Gives each kind and trait its tag. Traits come first: the first tags are the fastest, and many things share a trait.
    fn assign_tags(&mut self) -> Result<(), Problem> {
        for (_, place, declaration) in declarations(self.mods) {
            if let Declaration::Trait(name) = declaration {
                self.vocabulary.add_trait(name).ok_or_else(|| self.past_limit(place))?;
            }
        }
        for (_, place, declaration) in declarations(self.mods) {
            if let Declaration::Kind(name, _) = declaration {
                self.vocabulary.add_kind(name).ok_or_else(|| self.past_limit(place))?;
            }
        }
        // Only a built-in trait can share its name with a kind.
        let mut declared_as_kind = BTreeMap::new();
        for (_, place, declaration) in declarations(self.mods) {
            let (Declaration::Trait(name) | Declaration::Kind(name, _)) = declaration else { continue };
            let is_kind = matches!(declaration, Declaration::Kind(..));
            let is_built_in = self.vocabulary.trait_named(name).is_some_and(traits::is_built_in);
            if *declared_as_kind.entry(name).or_insert(is_kind) != is_kind && !is_built_in {
                let problem =
                    self.host.sources.problem(place, format!("`{name}` is both a kind and a trait"));
                return Err(problem.advise("rename one of them"));
            }
        }
        Ok(())
    }

    fn past_limit(&self, place: ModLine) -> Problem {
        self.host
            .sources
            .problem(place, format!("the rules have more than the limit of {MAX_TAGS} kinds and traits"))
    }

    fn merge_kinds(&mut self, level: &Level) -> Result<(), Problem> {
        let mut rivals: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for (owner, place, declaration) in declarations(self.mods) {
            if let Declaration::Kind(name, traits) = declaration {
                rivals.entry(name).or_default().push((owner, place, traits));
            }
        }
        // By tag: the extensions that name it, each with its number among all declarations.
        let mut extensions: BTreeMap<Tag, Vec<_>> = BTreeMap::new();
        for (number, (_, place, declaration)) in declarations(self.mods).enumerate() {
            if let Declaration::Extension(names, traits) = declaration {
                for name in names {
                    let tag = extended(name, traits, &self.vocabulary)
                        .ok_or_else(|| unknown_name(name, place, &self.vocabulary, self.host))?;
                    extensions.entry(tag).or_default().push((number, (place, traits)));
                }
            }
        }
        for (name, rivals) in rivals {
            let (place, own) = self.choose_owner(name, &rivals, level)?;
            let kind = self.tag(name, place)?;
            let declared = self.traits(&own.with, place)? | kind;
            let applying: BTreeMap<_, _> =
                declared.iter().filter_map(|tag| extensions.get(&tag)).flatten().copied().collect();
            let parts: Vec<_> = [(place, own)].into_iter().chain(applying.into_values()).collect();
            self.define(name, kind, &parts)?;
        }
        Ok(())
    }

    /// Picks among the mods that declare one kind. The legend can choose, by writing `mod.kind`.
    fn choose_owner<'m>(
        &self,
        name: &str,
        rivals: &[(&Mod, ModLine, &'m Traits)],
        level: &Level,
    ) -> Result<(ModLine, &'m Traits), Problem> {
        let is_chosen = |owner: &Mod| {
            level.puzzle.legend.values().flatten().any(|spec| spec.kind == format!("{}.{name}", owner.name))
        };
        let chosen: Vec<_> =
            rivals.iter().filter(|(owner, ..)| rivals.len() == 1 || is_chosen(owner)).collect();
        if let [&(_, place, traits)] = chosen[..] {
            return Ok((place, traits));
        }
        let ((first, ..), (second, place, _)) = (rivals[0], rivals[1]);
        let problem = self
            .host
            .sources
            .problem(place, format!("the kind `{name}` is also declared in {}", first.source.path.display()));
        Err(problem.advise(match first.name == second.name || first.name.is_empty() {
            true => format!("to change a kind, use `extend(\"{name}\", ...)`"),
            false => format!(
                "say which holds by writing \"{}.{name}\" or \"{}.{name}\" in the level's legend",
                first.name, second.name
            ),
        }))
    }

    fn define(&mut self, name: &str, tag: Tag, parts: &[(ModLine, &Traits)]) -> Result<(), Problem> {
        let (mut with, mut without) = (Tags::NONE, Tags::NONE);
        for (place, part) in parts {
            with |= &self.traits(&part.with, *place)?;
            without |= &self.traits(&part.without, *place)?;
        }
        let traits = with.without(&without);
        self.vocabulary.define_kind(tag, traits.clone());
        let kind = Kind {
            fields: parts
                .iter()
                .flat_map(|(_, part)| part.fields.iter())
                .map(|(name, value)| (name, value.clone()))
                .collect(),
            appearance: parts
                .iter()
                .rev()
                .find_map(|(_, part)| part.appearance.clone())
                .unwrap_or_else(|| initial(name)),
            layer: parts.iter().rev().find_map(|(_, part)| part.layer).unwrap_or(if traits.has(SOLID) {
                SOLID_LAYER
            } else {
                0
            }),
            joining: parts.iter().rev().find_map(|(_, part)| part.joining),
            leads: parts.iter().rev().find_map(|(_, part)| part.leads.clone()),
        };
        self.book.has_chains |= kind.leads.is_some();
        self.book.kinds.insert(tag, kind);
        Ok(())
    }

    fn merge_hooks(&mut self) -> Result<(), Problem> {
        let mut hooks = Vec::new();
        for (owner, place, declaration) in declarations(self.mods) {
            if let Declaration::Hook {
                event,
                priority,
                thing,
                onto,
                off,
                manner,
                only_vetoes,
                input,
                callback,
            } = declaration
            {
                let filter = |names: &Option<Names>| {
                    names.as_ref().map(|names| self.tags(names, place)).transpose().map(Filter)
                };
                let hook = Hook {
                    callback: callback.clone(),
                    thing: filter(thing)?,
                    onto: filter(onto)?,
                    off: filter(off)?,
                    manner: manner.clone(),
                    only_vetoes: *only_vetoes,
                    input: *input,
                };
                hooks.push((*priority, *event, &owner.name, hook));
            }
        }
        hooks.sort_by_key(|&(priority, ..)| std::cmp::Reverse(priority));
        let owners =
            |kind| hooks.iter().filter(move |(_, event, ..)| *event == kind).map(|&(_, _, owner, _)| owner);
        let starters: Vec<_> = owners(HookKind::Start).collect();
        self.book.starts_before_derive = owners(HookKind::Derive)
            .map(|owner| starters.iter().rposition(|&starter| starter == owner).map_or(0, |last| last + 1))
            .collect();
        for (_, event, _, hook) in hooks {
            self.book.hooks.push(event, hook);
        }
        Ok(())
    }

    fn merge_objectives(&self, names: &PatternNames) -> Result<Vec<Objective>, Problem> {
        let mut objectives = Vec::<Objective>::new();
        let declared: Vec<_> = declarations(self.mods)
            .filter_map(|(_, place, declaration)| match declaration {
                Declaration::Objective { name, replaces, aim } => Some((place, name, replaces, aim)),
                _ => None,
            })
            .collect();
        for (index, &(place, name, _, aim)) in declared.iter().enumerate() {
            let others = declared.iter().enumerate().filter(|&(other, _)| other != index);
            if others.clone().any(|(_, (_, _, replaces, _))| replaces.contains(name)) {
                continue;
            }
            if objectives.iter().any(|known| known.name == *name) {
                let advice = format!(
                    "give it another name, and add `replaces = \"{name}\"` if it is to stand in for the other"
                );
                return Err(self
                    .host
                    .sources
                    .problem(place, format!("there is already an objective `{name}`"))
                    .advise(advice));
            }
            let condition = match aim {
                DeclaredCondition::Cover { target, with, matching, waits_for } => Condition::Cover {
                    cover: Cover {
                        target: self.tags(target, place)?,
                        with: self.tags(with, place)?,
                        matching: matching.as_deref().map(Arc::from),
                    },
                    waits_for: self.tags(waits_for, place)?,
                },
                DeclaredCondition::Clear(names) => Condition::Clear(self.tags(names, place)?),
                DeclaredCondition::Overlap { quantifier, subject, on } => Condition::Overlap(Overlap {
                    quantifier: *quantifier,
                    subject: names.contents(subject, place)?,
                    on: on.as_ref().map(|on| names.contents(on, place)).transpose()?,
                }),
                DeclaredCondition::Test(test) => Condition::Test(test.clone()),
            };
            if let Condition::Cover { cover, .. } = &condition {
                self.check_cover(cover, place)?;
            }
            objectives.push(Objective { name: name.clone(), condition });
        }
        Ok(objectives)
    }

    /// Refuses a kind on both sides of a cover, unless its things can be moved onto one another.
    fn check_cover(&self, cover: &Cover, place: ModLine) -> Result<(), Problem> {
        for (&kind, Kind { fields, .. }) in &self.book.kinds {
            let tags = self.vocabulary.tags_of(kind, fields);
            let piles_up = tags.meets(&(Tags::from(CONTROLLED) | PUSHABLE | SLIDES))
                && (!tags.has(SOLID) || self.vocabulary.height_field.is_some());
            if tags.meets(&cover.target) && tags.meets(&cover.with) && !piles_up {
                let name = self.vocabulary.name(kind);
                let message =
                    format!("`cover` and `with` both name `{name}`, and a thing cannot cover itself");
                let advice = "name different kinds in the two, or write the condition as a `test`";
                return Err(self.host.sources.problem(place, message).advise(advice));
            }
        }
        Ok(())
    }

    /// Adds the looks of cells. They have no kind, so the look from the last extension is their lowest decoration.
    fn add_cell_looks(&mut self) {
        for tag in [Tag::FLOOR, Tag::OUTSIDE] {
            let looks = declarations(self.mods).filter_map(|(.., declaration)| match declaration {
                Declaration::Extension(names, traits)
                    if names.iter().any(|name| extended(name, traits, &self.vocabulary) == Some(tag)) =>
                {
                    traits.appearance.clone()
                }
                _ => None,
            });
            let look = looks.last();
            self.book.decorations.extend(look.map(|look| (tag.into(), look)));
        }
    }

    fn merge_other_declarations(&mut self) -> Result<(), Problem> {
        for (_, place, declaration) in declarations(self.mods) {
            match declaration {
                Declaration::Decoration(names, look) => {
                    self.book.decorations.push((self.tags(names, place)?, look.clone()))
                }
                Declaration::Extension(names, traits) if names.iter().any(|name| name == "floor") => {
                    self.book.hides_floor |= traits.with.iter().any(|name| name == "hidden")
                }
                Declaration::Readout(label, value) => self.book.readouts.push((label.clone(), value.clone())),
                Declaration::Action(action) => {
                    match self.book.actions.iter_mut().find(|it| it.name == action.name) {
                        Some(known) => known.hooks.extend_from_slice(&action.hooks),
                        None => self.book.actions.push(action.clone()),
                    }
                }
                Declaration::Heights(field) => {
                    let known = self.vocabulary.height_field.get_or_insert_with(|| field.as_str().into());
                    if **known != **field {
                        let problem = self
                            .host
                            .sources
                            .problem(place, format!("heights are already kept in `{known}`"));
                        return Err(problem.advise("give every `heights` the same field"));
                    }
                }
                Declaration::Tick(interval) => self.set_clock(*interval, place)?,
                Declaration::Sound(names, binding) => {
                    let thing = Filter(names.as_ref().map(|names| self.tags(names, place)).transpose()?);
                    self.book.sounds.0.push(SoundBinding { thing, ..binding.clone() })
                }
                Declaration::Camera(camera) => self.book.camera = Some(*camera),
                Declaration::Display(display) => self.book.display = *display,
                Declaration::KeyRepeat(repeat) => self.book.key_repeat = Some(*repeat),
                Declaration::Estimate(moves) => self.book.estimates.push(moves.clone()),
                Declaration::Hopeless(test) => self.book.hopeless.push(test.clone()),
                Declaration::Interchangeable(names, key) => {
                    self.book.interchangeable.push((self.tags(names, place)?, key.clone()))
                }
                Declaration::Rim { open, look } => {
                    self.book.open_rim |= open;
                    self.book.rim = look.or(self.book.rim);
                }
                Declaration::Selection(name, drives) => {
                    let kind = self.tag(name, place)?;
                    if self.book.selection.replace(Selection { kind, drives: *drives }).is_some()
                        || !self.vocabulary.is_kind(kind)
                    {
                        return Err(self
                            .host
                            .sources
                            .problem(place, "the rules can have only one `selection`, of one kind"));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives the level its clock. Several mods may ask for the same interval.
    fn set_clock(&mut self, interval: Duration, place: ModLine) -> Result<(), Problem> {
        let first = declarations(self.mods).find_map(|(owner, place, made)| match made {
            Declaration::Tick(interval) => Some((owner.source.path.display(), place.line, *interval)),
            _ => None,
        });
        if let Some((file, line, known)) = first.filter(|&(.., known)| known != interval) {
            let message =
                format!("the clock already ticks every {} s, by {file}:{line}", known.as_secs_f64());
            let advice = "a level has one clock: give every `tick` the same interval, and count ticks for what is slower";
            return Err(self.host.sources.problem(place, message).advise(advice));
        }
        self.book.tick = Some(interval);
        Ok(())
    }

    fn tag(&self, name: &str, place: ModLine) -> Result<Tag, Problem> {
        self.vocabulary.tag(name).ok_or_else(|| unknown_name(name, place, &self.vocabulary, self.host))
    }

    fn tags(&self, names: &[String], place: ModLine) -> Result<Tags, Problem> {
        names.iter().try_fold(Tags::NONE, |tags, name| Ok(tags | self.tag(name, place)?))
    }

    fn traits(&self, names: &[String], place: ModLine) -> Result<Tags, Problem> {
        names.iter().try_fold(Tags::NONE, |tags, name| match self.vocabulary.trait_named(name) {
            Some(tag) => Ok(tags | tag),
            None if self.vocabulary.tag(name).is_none() => {
                Err(unknown_name(name, place, &self.vocabulary, self.host))
            }
            None => Err(self.host.sources.problem(place, format!("`{name}` is a kind, not a trait"))),
        })
    }
}

pub fn unknown_name(name: &str, place: ModLine, vocabulary: &Vocabulary, host: &Host) -> Problem {
    let known = vocabulary.tags().map(|tag| vocabulary.name(tag));
    let or_else = "If it is new, declare it with `kind` or `trait`; if another mod's, add that to `needs`";
    let advice = advise_on_name(name, known).map(|advice| {
        let stop = if advice.ends_with('?') { "" } else { "." };
        format!("{advice}{stop} {or_else}")
    });
    host.sources.problem(place, format!("unknown kind or trait `{name}`")).advise(advice)
}

/// The kind or trait that a name stands for in `extend`. Hiding `floor` means the cells, even beside such a kind.
pub fn extended(name: &str, traits: &Traits, vocabulary: &Vocabulary) -> Option<Tag> {
    let hides_floor = name == "floor" && traits.with.iter().any(|name| name == "hidden");
    if hides_floor { Some(Tag::FLOOR) } else { vocabulary.tag(name) }
}

/// The look of a kind that declares none: its initial.
fn initial(name: &str) -> Appearance {
    let figure = Figure::Text(name.chars().take(1).flat_map(char::to_uppercase).collect());
    let mark = Mark { size: (70, 70), ..Mark::of(figure) };
    Appearance::Fixed(Arc::new(Look::new(vec![mark])))
}
