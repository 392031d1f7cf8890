//! Warns of declarations that have no effect under the merged rules. They are no fault: the level plays.

use rustc_hash::FxHashSet;

use super::merge::{declarations, extended};
use crate::level::Level;
use crate::problem::nearest;
use crate::rules::host::Host;
use crate::rules::lua::Code;
use crate::rules::mod_files::is_bundled;
use crate::rules::model::traits::{CONTROLLED, is_built_in};
use crate::rules::model::{Declaration, DeclaredCondition, HookKind, Mod, Rulebook, Traits};
use crate::world::{Tag, Value, Vocabulary};

/// Merged rules, to check their own declarations against.
pub struct Merged<'a> {
    pub mods: &'a [Mod],
    pub level: &'a Level,
    pub book: &'a Rulebook,
    pub vocabulary: &'a Vocabulary,
}

impl Merged<'_> {
    /// Warns of the declarations that have no effect. Bundled mods are left out: they are not the author's to change.
    pub fn warn_of_ignored(&self, host: &Host) {
        let mut declared_traits = FxHashSet::default();
        for (.., made) in declarations(self.mods) {
            if let Declaration::Kind(_, own) = made {
                declared_traits.extend(own.with.iter().map(String::as_str));
            }
        }
        for (owner, place, made) in
            declarations(self.mods).filter(|(owner, ..)| !is_bundled(&owner.source.path))
        {
            if let Some(why) = self.why_ignored(owner, made, &declared_traits) {
                host.sources.warn_at(place, &why);
            }
        }
        if self.book.patterns.style.is_puzzlescript {
            self.warn_of_mods_that_need_beats(host);
        }
    }

    fn warn_of_mods_that_need_beats(&self, host: &Host) {
        for (owner, _, made) in declarations(self.mods).filter(|(owner, ..)| is_bundled(&owner.source.path)) {
            if let Declaration::Hook { event: HookKind::Step | HookKind::Try, .. } = made {
                let name = &owner.name;
                host.sources.warn(&format!("the mod `{name}` does not work in PuzzleScript's order, in which moves ignore its `step` and `try` hooks"));
            }
        }
    }

    fn why_ignored(
        &self,
        owner: &Mod,
        made: &Declaration,
        declared_traits: &FxHashSet<&str>,
    ) -> Option<String> {
        match made {
            Declaration::Selection(kind, _) => self.selection_warning(owner, kind),
            Declaration::Kind(_, traits) => self.fields_warning(traits),
            Declaration::Extension(names, traits) => names
                .iter()
                .find_map(|name| self.extension_warning(name, traits, declared_traits))
                .or_else(|| self.fields_warning(traits)),
            Declaration::Decoration(names, _) => names.iter().find_map(|name| self.look_warning(name)),
            Declaration::Hook { event: HookKind::Tick, .. } if self.book.tick.is_none() => {
                Some("a `tick` hook never runs, as the level has no clock: add `tick(0.5)`".into())
            }
            Declaration::Hook { event: HookKind::Step | HookKind::Try, .. }
                if self.book.patterns.style.is_puzzlescript =>
            {
                Some(
                    "moves ignore `step` and `try` hooks in PuzzleScript's order: use a `rule` instead"
                        .into(),
                )
            }
            Declaration::Hook { thing: Some(names), .. } | Declaration::Sound(Some(names), _) => {
                self.cell_trait_warning("the filter `thing`", names)
            }
            Declaration::Interchangeable(names, _) => self.cell_trait_warning("`interchangeable`", names),
            Declaration::Objective { replaces, aim, .. } => {
                let of_aim = match aim {
                    DeclaredCondition::Cover { target, with, waits_for, .. } => [target, with, waits_for]
                        .into_iter()
                        .find_map(|names| self.cell_trait_warning("a cover", names)),
                    DeclaredCondition::Clear(names) => self.cell_trait_warning("`clear`", names),
                    DeclaredCondition::Overlap { subject, .. } => {
                        self.cell_trait_warning("this objective", subject)
                    }
                    DeclaredCondition::Test(_) => None,
                };
                of_aim.or_else(|| replaces.iter().find_map(|name| self.replacement_warning(made, name)))
            }
            _ => None,
        }
    }

    fn selection_warning(&self, owner: &Mod, kind: &str) -> Option<String> {
        let mut specs = self
            .level
            .puzzle
            .legend
            .values()
            .flatten()
            .chain(self.level.puzzle.placed.iter().map(|it| &it.1));
        let is_driven = self.kind_has(self.vocabulary.tag(kind)?, CONTROLLED)
            || specs.any(|spec| spec.kind == kind && spec.fields.get("controlled").is_some());
        // A mod may act on the selection by itself, or hand out the trait during play.
        let has_hooks = (owner.declarations.iter())
            .any(|(_, made)| matches!(made, Declaration::Hook { event, .. } if *event != HookKind::Validate));
        let uses_selection = |code: Code| code.mentions("selected") || code.mentions("controlled");
        if is_driven || has_hooks && uses_selection(Code::of(&owner.source)) {
            return None;
        }
        Some(format!("`selection` moves nothing, as `{kind}` is not `controlled`: add that to its `traits`"))
    }

    /// `declared_traits` are those that some `kind` is declared with.
    fn extension_warning(
        &self,
        name: &str,
        traits: &Traits,
        declared_traits: &FxHashSet<&str>,
    ) -> Option<String> {
        let tag = extended(name, traits, self.vocabulary)?;
        if is_of_cells(tag) {
            let Traits { with, without, fields, layer, .. } = traits;
            let ignored = with.iter().filter(|it| name != "floor" || *it != "hidden").count();
            let has_more = ignored + without.len() + fields.iter().len() > 0 || layer.is_some();
            let why =
                format!("`{name}` is no kind, so `extend` takes only its `look`: `grant` gives cells traits");
            return self.look_warning(name).or(has_more.then_some(why));
        }
        // A mod for any level may well extend one of the host's traits that this level does not use.
        let is_unused = || is_built_in(tag) && !self.book.kinds.keys().any(|&kind| self.kind_has(kind, tag));
        if self.vocabulary.is_kind(tag) || declared_traits.contains(name) || is_unused() {
            return None;
        }
        Some(format!(
            "`extend` changes nothing, as no `kind` is declared with the trait `{name}`: name the kinds, \
             or use `decorate` for a look"
        ))
    }

    fn fields_warning(&self, traits: &Traits) -> Option<String> {
        let mut others = traits.fields.iter().filter(|(_, value)| !matches!(value, Value::Bool(_)));
        let (name, _) = others.find(|(name, _)| self.vocabulary.trait_named(name).is_some())?;
        Some(format!("`{name}` is a trait, so it reads only as true or false: give the field another name"))
    }

    fn look_warning(&self, name: &str) -> Option<String> {
        let has_short_row =
            || self.level.puzzle.rows.iter().any(|row| row.glyphs.chars().count() < self.level.width());
        let why = "a look for `outside` does not show, as the ring round the map is not drawn: `rim` draws its edge";
        (self.vocabulary.tag(name) == Some(Tag::OUTSIDE) && !has_short_row()).then(|| why.to_owned())
    }

    /// Warns of a replaced objective that looks misspelled. Replacing that of an absent mod is usual.
    fn replacement_warning(&self, own: &Declaration, name: &str) -> Option<String> {
        let others = declarations(self.mods).filter_map(|(.., made)| match made {
            Declaration::Objective { name, .. } if !std::ptr::eq(made, own) => Some(name),
            _ => None,
        });
        let meant = nearest(name, others).filter(|&meant| meant != name)?;
        Some(format!("there is no objective `{name}` to replace: did you mean `{meant}`?"))
    }

    fn kind_has(&self, kind: Tag, tag: Tag) -> bool {
        self.vocabulary.tags_of(kind, &self.book.kinds[&kind].fields).has(tag)
    }

    fn cell_trait_warning(&self, what: &str, names: &[String]) -> Option<String> {
        let name = names.iter().find(|name| self.vocabulary.tag(name).is_some_and(is_of_cells))?;
        Some(format!("{what} finds things, and `{name}` is a trait of cells, so it finds none"))
    }
}

fn is_of_cells(tag: Tag) -> bool {
    matches!(tag, Tag::FLOOR | Tag::OUTSIDE)
}
