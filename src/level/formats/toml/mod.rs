//! Reads Gridmoon's own level file, which is TOML.

pub mod edit;
mod extents;
mod file;
pub mod glyphs;
pub mod intent;
mod maze;
pub mod node;
mod solutions;
mod stored;
mod strings;
mod test;
pub mod write;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use toml_edit::Document;

use super::comments::without_toml_comments;
use super::{Editor, Format, Writer};
use crate::level::board::{Collector, ROW_COST};
use crate::level::{Level, OptionValue, Pack, Record, Rule, Setting, ThingSpec, is_floor};
use crate::problem::{Problem, Source, did_you_mean};
use node::Node;

/// The keys of a level. The top of a file may also have `level`.
const KEYS: [&str; 17] = [
    "id", "title", "author", "notes", "footnote", "spoiler", "par", "rules", "seed", "solution", "saved",
    "map", "maze", "legend", "options", "test", "intent",
];
/// The keys that make no sense as a pack's defaults.
const LEVEL_KEYS: [&str; 8] = ["id", "map", "maze", "solution", "saved", "spoiler", "par", "intent"];

pub static FORMAT: Format = Format {
    extensions: &["toml"],
    recognises: |source| source.text.lines().any(is_level_line),
    declared_encoding: |_| None,
    read,
    without_comments: |source| without_toml_comments(&source.text),
    writer: Some(Writer { extensions: &["toml"], fit: glyphs::fit, text: write::text }),
    editor: Some(Editor {
        extents: |pack| extents::extents(pack.text()),
        apply: edit::apply,
        reads_as: crate::level::edit::reads_as,
        has_loose_comments: false,
    }),
};

/// Whether a line is one that only a TOML level file has.
fn is_level_line(line: &str) -> bool {
    let assigned = line.split_once('=').map(|(key, value)| (key.trim(), value.trim().chars().next()));
    line.trim().starts_with("[[level]]")
        || matches!(assigned, Some(("map" | "maze", Some('"' | '\'')) | ("level" | "rules", Some('['))))
}

pub fn parse(source: &Source) -> Result<Document<&str>, Problem> {
    Document::parse(source.text.as_str()).map_err(|error| {
        let line =
            source.line_of(error.span().map_or(0, |span| span.start.min(source.text.trim_end().len())));
        let problem = source.problem(line, format!("this is not valid TOML: {}", error.message().trim()));
        let advice = problem.excerpt().and_then(pasting_advice);
        problem.advise(advice)
    })
}

pub fn read(source: &Arc<Source>) -> Result<Pack, Problem> {
    let document = parse(source)?;
    let top = Node::top(source, document.as_item());
    let rules = vec![Rule { name: "sokoban".into(), line: Some(1) }];
    let mut defaults = Level::new(source.clone(), 1, rules);
    let mut collector = Collector::default();

    if let Some(stray) = top.get("level").filter(|level| level.get("test").is_some())
        && top.get("map").or(top.get("maze")).is_some()
    {
        return Err(stray.problem("in a file with one level, a test's heading is [[test]]".into()));
    }
    let Some(levels) = top.get("level") else {
        if top.get("map").or(top.get("maze")).is_none() {
            top.describe(&mut defaults, &["level"])?;
            let advice = "write a `map` above the first [table], or a [[level]] with a `map`";
            return Err(Problem::in_file(&source.path, "the file holds no level").advise(advice));
        }
        let level = top.level(defaults, &mut collector)?;
        collector.pack.title.clone_from(&level.description.title);
        collector.pack.author.clone_from(&level.description.author);
        collector.add(level)?;
        return Ok(collector.pack);
    };
    if let Some(stray) = LEVEL_KEYS.into_iter().find_map(|key| top.get(key)) {
        return Err(
            stray.problem(format!("in a file with levels, `{}` belongs under a [[level]]", stray.name))
        );
    }
    if let Some(stray) = top.get("test") {
        let advice = "write [[level.test]], below the level that it tests";
        return Err(stray
            .problem("in a file with levels, a test belongs to one of them".into())
            .advise(advice));
    }
    top.describe(&mut defaults, &["level"])?;
    collector.pack.title = std::mem::take(&mut defaults.description.title);
    collector.pack.author = std::mem::take(&mut defaults.description.author);
    collector.pack.notes = std::mem::take(&mut defaults.description.notes);
    let (settings_weight, legend_weight) = weights(&defaults);
    let mut ids = BTreeMap::new();
    for node in levels.each() {
        let mut level = defaults.clone();
        (level.origin.line, level.origin.is_in_pack) = (node.line, true);
        collector.spend(
            settings_weight
                + level.description.footnote.len()
                + node.get("legend").map_or(0, |_| legend_weight),
            &level,
        )?;
        let mut level = node.level(level, &mut collector)?;
        if let Some(key) = node.get("id") {
            claim_id(&mut level, key, &mut ids);
        }
        collector.add(level)?;
    }
    Ok(collector.pack)
}

/// Records the line of a level's id. If an earlier level has that id, this one loses it and gets a fault.
fn claim_id(level: &mut Level, key: Node, lines: &mut BTreeMap<String, usize>) {
    let Some(id) = level.id.clone() else { return };
    match lines.entry(id) {
        Entry::Vacant(free) => _ = free.insert(key.line),
        Entry::Occupied(taken) => {
            let problem =
                key.problem(format!("the id `{}` is already used on line {}", taken.key(), taken.get()));
            level.origin.fault.get_or_insert(problem.advise("give each level of a file its own id"));
            level.id = None;
        }
    }
}

/// Names what a web page or a word processor has left in a line, which is hard to see.
fn pasting_advice(line: &str) -> Option<String> {
    let traces = [
        ("```", "remove the ``` lines around the text"),
        ("\u{a0}", "this line has a no-break space: type a plain one"),
        ("“", "write straight quotes, not curly ones"),
        ("‘", "write straight quotes, not curly ones"),
    ];
    traces.into_iter().find(|(trace, _)| line.contains(trace)).map(|(_, advice)| advice.into())
}

/// What a copy of the default rules and options, and one of the legend, count for in the file's limit.
fn weights(defaults: &Level) -> (usize, usize) {
    let rules = defaults.puzzle.rules.iter().map(|rule| rule.name.len() + ROW_COST);
    let options = defaults.puzzle.options.iter().map(|setting| {
        let values = if let OptionValue::List(values) = &setting.value { values.len() } else { 1 };
        setting.mod_name.len() + setting.key.len() + (values + 1) * ROW_COST
    });
    let things = defaults.puzzle.legend.values().flatten();
    let things = things.map(|thing| thing.kind.len() + thing.fields.iter().len() * ROW_COST);
    (rules.chain(options).sum(), things.sum::<usize>() + defaults.puzzle.legend.len() * ROW_COST)
}

/// What the keys mean.
impl Node<'_> {
    /// Reads a level over its defaults. Only the limits of the whole file are an `Err`.
    fn level(self, mut level: Level, collector: &mut Collector) -> Result<Level, Problem> {
        level.origin.fault = self.describe(&mut level, &[]).err();
        if let (Some(_), Some(maze)) = (self.get("map"), self.get("maze")) {
            level.fail(maze.line, "a level has a `map` or a `maze`, not both");
        }
        match self.get("map").or(self.get("maze")).and_then(|map| Some((map, map.text().ok()?))) {
            Some((map, text)) => {
                level.origin.line = map.line;
                let lines = text.split('\n').zip(map.row_lines());
                match map.name {
                    "maze" => maze::lay(&mut level, lines, collector)?,
                    _ => collector.lay(&mut level, lines)?,
                }
            }
            None => level.fail(self.line, "this level has no `map`"),
        }
        Ok(level)
    }

    /// Reads every key but the map, also past one that is wrong, and gives the first problem.
    fn describe(self, level: &mut Level, other_keys: &[&str]) -> Result<(), Problem> {
        let mut outcome = Ok(());
        for node in self.entries()?.filter(|node| !other_keys.contains(&node.name)) {
            outcome = outcome.and(node.apply(level));
        }
        outcome
    }

    fn apply(self, level: &mut Level) -> Result<(), Problem> {
        match self.name {
            "id" => level.id = Some(self.parse_id()?),
            "title" => level.description.title = self.caption()?,
            "author" => level.description.author = self.caption()?,
            "notes" => level.description.notes = self.caption()?,
            "footnote" => level.description.footnote = self.caption()?,
            "spoiler" => level.description.spoiler = self.caption()?,
            "map" | "maze" => _ = self.text()?,
            "par" => level.par = Some(self.whole()?),
            "intent" => {
                level.intent = self.each().into_iter().map(intent::read_claim).collect::<Result<_, _>>()?
            }
            "seed" => level.puzzle.seed = Some(self.parse_seed()?),
            "test" => {
                level.tests = self.each().into_iter().map(Self::parse_test).collect::<Result<_, _>>()?
            }
            "rules" => {
                level.puzzle.rules =
                    self.each().into_iter().map(Self::parse_rule).collect::<Result<_, _>>()?
            }
            "solution" | "saved" => {
                for node in self.each() {
                    level.records.push(node.parse_record()?);
                }
            }
            "legend" => {
                for entry in self.entries()? {
                    let glyph = entry.parse_glyph()?;
                    let things = entry.each().into_iter().map(Self::parse_thing).collect::<Result<_, _>>()?;
                    Arc::make_mut(&mut level.puzzle.legend).insert(glyph, things);
                }
            }
            "options" => {
                for module in self.entries()? {
                    let advice =
                        || format!("options go under their mod: [options.ice], then `{} = …`", module.name);
                    for option in module.entries().map_err(|problem| problem.advise(advice()))? {
                        level.puzzle.options.push(option.parse_setting(module.name)?);
                    }
                }
            }
            name => {
                let advice = did_you_mean(name, KEYS.into_iter().chain(["level"]).filter(|&key| key != name));
                return Err(self.problem(format!("unknown key `{name}`")).advise(advice));
            }
        }
        Ok(())
    }

    fn parse_id(self) -> Result<String, Problem> {
        let empty =
            || self.problem("`id` is empty".into()).advise("give the level a name, or remove the key");
        Some(self.caption()?).filter(|id| !id.is_empty()).ok_or_else(empty)
    }

    fn parse_rule(self) -> Result<Rule, Problem> {
        Ok(Rule { name: self.text()?.into(), line: Some(self.line) })
    }

    fn parse_record(self) -> Result<Record, Problem> {
        let must_win = self.name == "solution";
        Ok(Record { label: self.name.into(), moves: self.text()?.into(), must_win, line: self.line })
    }

    fn parse_setting(self, mod_name: &str) -> Result<Setting, Problem> {
        let value = match self.is_list() {
            true => OptionValue::List(self.each().into_iter().map(Self::scalar).collect::<Result<_, _>>()?),
            false => OptionValue::One(self.scalar()?),
        };
        Ok(Setting { mod_name: mod_name.into(), key: self.name.into(), value, line: Some(self.line) })
    }

    fn parse_glyph(self) -> Result<char, Problem> {
        let name = self.name;
        match name.parse::<char>() {
            Ok(glyph) if is_floor(glyph) || glyph.is_whitespace() => {
                Err(self.problem(format!("`{name}` is floor, and cannot stand for anything else")))
            }
            Ok(glyph) => Ok(glyph),
            Err(_) => {
                let advice =
                    KEYS.contains(&name).then(|| format!("move `{name}` above the legend's heading"));
                let message = format!("a glyph is one character, but `{name}` has {}", name.chars().count());
                Err(self.problem(message).advise(advice))
            }
        }
    }

    fn parse_thing(self) -> Result<ThingSpec, Problem> {
        let wrong = || self.expected("the name of a kind, or a table such as { kind = \"box\" }");
        let kind = self.get("kind").unwrap_or(self).text().map_err(|_| wrong())?;
        let fields = self.entries().into_iter().flatten().filter(|field| field.name != "kind");
        let fields = fields.map(|field| Ok((field.name, field.scalar()?)));
        let fields = fields.collect::<Result<BTreeMap<_, _>, Problem>>()?.into_iter().collect();
        Ok(ThingSpec { kind: kind.into(), fields, line: self.line })
    }
}
