//! What each glyph of a map stands for: the level's legend first, then what the mods declare.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::merge::declarations;
use crate::level::drawing::{GlyphTable, KindInfo};
use crate::level::{Level, ThingSpec};
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::lua::{advise_on_name, mods_with_glyph};
use crate::rules::model::traits::{CONTROLLED, SOLID};
use crate::rules::model::{Declaration, Kind, Mod, Rulebook, convert, is_reserved, type_name};
use crate::world::{Dir, Fields, Tag, Value, Vocabulary};

/// A thing to put on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    pub kind: Tag,
    pub fields: Fields,
    /// The fields that the glyph sets, as against the kind.
    told: Vec<String>,
    /// Where it is to come among the things of its kind.
    pub index: Option<i64>,
}

/// The meaning of every glyph.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    meanings: BTreeMap<char, Vec<Template>>,
    /// Glyphs that two mods disagree on, with their names.
    clashes: BTreeMap<char, (String, String)>,
    /// By glyph of a mod: the first mod that declares it.
    owners: BTreeMap<char, String>,
    /// By kind: the glyphs that stand for such a thing, alone or in a pile.
    by_kind: BTreeMap<Tag, Vec<char>>,
    /// By kind: the fields that tell its own glyphs apart, each with what it amounts to while it is unset.
    distinguishing: BTreeMap<Tag, BTreeMap<String, Value>>,
}

impl Legend {
    pub fn of_mods(
        mods: &[Mod],
        host: &Host,
        book: &Rulebook,
        vocabulary: &Vocabulary,
    ) -> Result<Self, Problem> {
        let mut legend = Self::default();
        for (owner, place, declaration) in declarations(mods) {
            let Declaration::Glyph(glyph, things) = declaration else { continue };
            let fault = |message| host.sources.problem(place, message);
            let templates =
                things.iter().map(|(kind, fields)| template(kind, fields, book, vocabulary, &fault));
            let templates = templates.collect::<Result<Vec<_>, _>>()?;
            let first = legend.owners.entry(*glyph).or_insert_with(|| owner.name.clone());
            if legend.meanings.insert(*glyph, templates.clone()).is_some_and(|known| known != templates) {
                legend.clashes.insert(*glyph, (first.clone(), owner.name.clone()));
            }
        }
        Ok(legend)
    }

    /// A copy with a level's own legend added.
    pub fn with_own(&self, level: &Level, book: &Rulebook, vocabulary: &Vocabulary) -> Result<Self, Problem> {
        let mut legend = self.clone();
        legend.adopt(level, book, vocabulary)?;
        for (&glyph, templates) in &legend.meanings {
            for template in templates {
                legend.by_kind.entry(template.kind).or_default().push(glyph);
            }
        }
        legend.distinguishing = legend.distinguishing_fields(vocabulary);
        Ok(legend)
    }

    fn adopt(&mut self, level: &Level, book: &Rulebook, vocabulary: &Vocabulary) -> Result<(), Problem> {
        for (glyph, specs) in level.puzzle.legend.iter() {
            if level.puzzle.legend_yields && self.owners.contains_key(glyph) {
                continue;
            }
            match specs.iter().map(|spec| resolve(spec, level, book, vocabulary)).collect() {
                Ok(templates) => drop(self.meanings.insert(*glyph, templates)),
                // A pack's legend may name kinds that only its other levels have.
                Err(problem) if level.puzzle.rows.iter().any(|row| row.glyphs.contains(*glyph)) => {
                    return Err(problem);
                }
                Err(_) => {}
            }
            self.clashes.remove(glyph);
        }
        Ok(())
    }

    /// The glyphs that can be used for a thing of a kind, with what each stands for.
    fn glyphs_for(&self, kind: Tag) -> impl Iterator<Item = (char, &Vec<Template>)> {
        let usable =
            self.by_kind.get(&kind).into_iter().flatten().filter(|glyph| !self.clashes.contains_key(glyph));
        usable.map(|glyph| (*glyph, &self.meanings[glyph]))
    }

    /// What the glyphs for one thing of a kind alone stand for.
    fn singles(&self, kind: Tag) -> impl Iterator<Item = &Template> {
        self.glyphs_for(kind)
            .filter(|(_, templates)| templates.len() == 1)
            .flat_map(|(_, templates)| templates)
    }

    fn distinguishing_fields(&self, vocabulary: &Vocabulary) -> BTreeMap<Tag, BTreeMap<String, Value>> {
        let mut distinguishing = BTreeMap::<_, BTreeMap<_, _>>::new();
        for Template { kind, told, .. } in self.by_kind.keys().flat_map(|&kind| self.singles(kind)) {
            let traits = vocabulary.tags_of(*kind, &Fields::default());
            for name in told {
                let unset = Value::Bool(vocabulary.trait_named(name).is_some_and(|tag| traits.has(tag)));
                distinguishing.entry(*kind).or_default().insert(name.clone(), unset);
            }
        }
        distinguishing
    }

    /// Whether a thing is like a template in all that tells the glyphs of its kind apart.
    fn is_like(&self, template: &Template, (kind, fields): (Tag, &Fields)) -> bool {
        let agrees = |(name, unset): (&String, &Value)| {
            fields.get(name).unwrap_or(unset) == template.fields.get(name).unwrap_or(unset)
        };
        kind == template.kind && self.distinguishing.get(&kind).into_iter().flatten().all(agrees)
    }

    /// The kinds and the glyphs that can be used, by their names.
    pub fn glyph_table(&self, book: &Rulebook, vocabulary: &Vocabulary) -> GlyphTable {
        let thing = |template: &Template| {
            let mut fields = template.fields.clone();
            fields.set("index", template.index.map(Value::Int));
            ThingSpec { kind: vocabulary.name(template.kind).into(), fields, line: 0 }
        };
        let kinds = book.kinds.iter().map(|(&kind, Kind { fields, joining, .. })| {
            let has = |tag| vocabulary.tags_of(kind, fields).has(tag);
            let info = KindInfo {
                fields: fields.clone(),
                is_solid: has(SOLID),
                is_controlled: has(CONTROLLED),
                is_joined: joining.is_some(),
                collision_layer: book.patterns.program.layer(kind),
            };
            (vocabulary.name(kind).into(), info)
        });
        let usable = self.meanings.iter().filter(|(glyph, _)| !self.clashes.contains_key(glyph));
        let mut table = GlyphTable {
            kinds: kinds.collect(),
            glyphs: usable
                .map(|(&glyph, templates)| (glyph, templates.iter().map(thing).collect()))
                .collect(),
            owners: self.owners.clone(),
            ..GlyphTable::default()
        };
        if let Some(layer) = book.patterns.background_layer {
            table.take_background(layer);
        }
        table
    }

    /// What a glyph in a row of a level stands for.
    pub fn meaning(&self, glyph: char, level: &Level, line: usize) -> Result<&[Template], Problem> {
        if let Some((first, second)) = self.clashes.get(&glyph) {
            let problem = level
                .origin
                .source
                .problem(line, format!("the mods `{first}` and `{second}` both use the glyph `{glyph}`"));
            return Err(
                problem.advise(format!("say what it is in the level's legend: \"{glyph}\" = \"kind\""))
            );
        }
        self.meanings.get(&glyph).map(Vec::as_slice).ok_or_else(|| {
            let known: Vec<_> = self.meanings.keys().map(char::to_string).collect();
            let mods = mods_with_glyph(glyph).map_or("its mod".to_owned(), |mods| format!("the mod {mods}"));
            let advice = format!(
                "add it to the legend, or {mods} to the rules; the known glyphs are {}",
                known.join(" ")
            );
            level
                .origin
                .source
                .problem(line, format!("unknown glyph `{}`", glyph.escape_debug()))
                .advise(advice)
        })
    }

    /// The glyph that best describes some things, the top one last, without implying any that are absent.
    pub fn glyph(&self, things: &[(Tag, &Fields)]) -> Option<char> {
        let (top, _) = things.last()?;
        let fit = |templates: &Vec<Template>| {
            let agreement = |template: &Template| {
                let agrees = |fields: &Fields, name: &str| fields.get(name) == template.fields.get(name);
                // A glyph for a pile, such as `*`, may leave out what a thing's own glyph would tell.
                let has_own = |thing: (Tag, &Fields)| {
                    templates.len() > 1 && self.singles(thing.0).any(|own| self.is_like(own, thing))
                };
                let is_true = |&&thing: &&(Tag, &Fields)| {
                    let (kind, fields) = thing;
                    kind == template.kind
                        && template.told.iter().all(|name| agrees(fields, name))
                        && (self.is_like(template, thing) || has_own(thing))
                };
                let (_, fields) = things.iter().find(is_true)?;
                Some(template.fields.iter().filter(|(name, _)| agrees(fields, name)).count())
            };
            let fields: usize = templates.iter().map(agreement).sum::<Option<_>>()?;
            Some(Reverse((templates.len(), fields)))
        };
        let fitting = self.glyphs_for(*top).filter_map(|(glyph, templates)| Some((fit(templates)?, glyph)));
        fitting.min().map(|(_, glyph)| glyph)
    }

    /// Whether any glyph stands for a thing of a kind.
    pub fn has_glyph_for(&self, kind: Tag) -> bool {
        self.by_kind.contains_key(&kind)
    }
}

/// Builds the template of a thing that a level file describes.
pub fn resolve(
    spec: &ThingSpec,
    level: &Level,
    book: &Rulebook,
    vocabulary: &Vocabulary,
) -> Result<Template, Problem> {
    template(&spec.kind, &spec.fields, book, vocabulary, &|message| {
        level.origin.source.problem(spec.line, message)
    })
}

fn template(
    name: &str,
    own: &Fields,
    book: &Rulebook,
    vocabulary: &Vocabulary,
    fault: &dyn Fn(String) -> Problem,
) -> Result<Template, Problem> {
    let unqualified = name.rsplit_once('.').map_or(name, |(_, kind)| kind);
    let found =
        vocabulary.tag(name).or(vocabulary.tag(unqualified)).and_then(|kind| book.kinds.get_key_value(&kind));
    let Some((&kind, definition)) = found else {
        let kinds = book.kinds.keys().map(|&kind| vocabulary.name(kind));
        let advice = match vocabulary.tag(unqualified) {
            Some(_) => Some(format!("`{unqualified}` is a trait: name a kind that has it")),
            None => advise_on_name(unqualified, kinds),
        };
        return Err(fault(format!("unknown kind `{name}`")).advise(advice));
    };
    let mut template = Template { kind, fields: definition.fields.clone(), told: Vec::new(), index: None };
    for (key, value) in own.iter() {
        let like = match (key, definition.fields.get(key)) {
            ("index", _) => Some(&Value::Int(0)),
            (_, None) if is_reserved(key) => {
                return Err(fault(format!("`{key}` is part of the API, so it cannot be a field")));
            }
            (_, None) if vocabulary.height_field.as_deref() == Some(key) => Some(&Value::Int(0)),
            (_, None) if vocabulary.trait_named(key).is_some() => Some(&Value::Bool(true)),
            ("dir", None) => Some(&Value::Dir(Dir::Up)),
            (_, default) => {
                default.filter(|default| matches!(default, Value::Dir(_) | Value::Bool(_) | Value::Int(_)))
            }
        };
        let mistyped = |like| fault(format!("the field `{key}` must be {}", type_name(like)));
        match (
            key,
            like.map_or(Ok(value.clone()), |like| convert(value, like).ok_or_else(|| mistyped(like)))?,
        ) {
            ("index", Value::Int(index)) => template.index = Some(index),
            (_, value) => {
                template.told.push(key.to_owned());
                template.fields.set(key, Some(value));
            }
        }
    }
    Ok(template)
}
