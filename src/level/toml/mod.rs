//! Gridmoon's own level file.

mod maze;
mod test;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Document, Item, Key, TableLike};

use super::board::{Collector, ROW_COST};
use super::{Level, OptionValue, Pack, Record, Rule, Setting, ThingSpec, is_floor};
use crate::problem::{Problem, Source, did_you_mean};
use crate::world::{Float, Value};

/// The keys of a level. The top of a file may also have `level`.
const KEYS: [&str; 15] = [
    "title", "author", "notes", "footnote", "spoiler", "par", "rules", "seed", "solution", "saved", "map",
    "maze", "legend", "options", "test",
];
/// The keys that make no sense as a pack's defaults.
const LEVEL_KEYS: [&str; 6] = ["map", "maze", "solution", "saved", "spoiler", "par"];

pub fn read(source: &Arc<Source>) -> Result<Pack, Problem> {
    let document = Document::parse(source.text.as_str()).map_err(|error| {
        let line =
            source.line_of(error.span().map_or(0, |span| span.start.min(source.text.trim_end().len())));
        let problem = source.problem(line, format!("this is not valid TOML: {}", error.message().trim()));
        let advice = problem.excerpt().and_then(pasting_advice);
        problem.advise(advice)
    })?;
    let top = Node { source, name: "the file", line: 1, data: Data::Item(document.as_item()) };
    let rules = vec![Rule { name: "sokoban".into(), line: Some(1) }];
    let mut defaults = Level { source: source.clone(), line: 1, rules, ..Level::default() };
    let mut collector = Collector::default();

    if let Some(stray) = top.get("level").filter(|level| level.get("test").is_some())
        && top.get("map").or(top.get("maze")).is_some()
    {
        return Err(stray.problem("in a file with one level, a test's heading is [[test]]".into()));
    }
    let Some(levels) = top.get("level") else {
        if top.get("map").or(top.get("maze")).is_none() {
            top.describe(&mut defaults, &["level"])?;
            let advice = "write a `map` above the first [table], or a [[level]] with a `map`".to_owned();
            return Err(Problem::in_file(&source.path, "the file holds no level").advise(advice));
        }
        let level = top.level(defaults, &mut collector)?;
        collector.pack.title.clone_from(&level.title);
        collector.pack.author.clone_from(&level.author);
        collector.add(level)?;
        return Ok(collector.pack);
    };
    if let Some(stray) = LEVEL_KEYS.into_iter().find_map(|key| top.get(key)) {
        return Err(
            stray.problem(format!("in a file with levels, `{}` belongs under a [[level]]", stray.name))
        );
    }
    if let Some(stray) = top.get("test") {
        let advice = "write [[level.test]], below the level that it tests".to_owned();
        return Err(stray
            .problem("in a file with levels, a test belongs to one of them".into())
            .advise(advice));
    }
    top.describe(&mut defaults, &["level"])?;
    collector.pack.title = std::mem::take(&mut defaults.title);
    collector.pack.author = std::mem::take(&mut defaults.author);
    collector.pack.notes = std::mem::take(&mut defaults.notes);
    let (settings_weight, legend_weight) = weights(&defaults);
    for node in levels.each() {
        let level = Level { line: node.line, is_in_pack: true, ..defaults.clone() };
        collector.spend(
            settings_weight + level.footnote.len() + node.get("legend").map_or(0, |_| legend_weight),
            &level,
        )?;
        let level = node.level(level, &mut collector)?;
        collector.add(level)?;
    }
    Ok(collector.pack)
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
    let rules = defaults.rules.iter().map(|rule| rule.name.len() + ROW_COST);
    let options = defaults.options.iter().map(|setting| {
        let values = if let OptionValue::List(values) = &setting.value { values.len() } else { 1 };
        setting.mod_name.len() + setting.key.len() + (values + 1) * ROW_COST
    });
    let things = defaults.legend.values().flatten();
    let things = things.map(|thing| thing.kind.len() + thing.fields.iter().len() * ROW_COST);
    (rules.chain(options).sum(), things.sum::<usize>() + defaults.legend.len() * ROW_COST)
}

/// A value in the file, with the key and the line that errors give for it.
#[derive(Clone, Copy)]
struct Node<'a> {
    source: &'a Source,
    name: &'a str,
    line: usize,
    data: Data<'a>,
}

#[derive(Clone, Copy)]
enum Data<'a> {
    Item(&'a Item),
    Table(&'a toml_edit::Table),
    Value(&'a toml_edit::Value),
}

/// What the keys mean.
impl<'a> Node<'a> {
    /// Reads a level over its defaults. Only the limits of the whole file are an `Err`.
    fn level(self, mut level: Level, collector: &mut Collector) -> Result<Level, Problem> {
        level.fault = self.describe(&mut level, &[]).err();
        if let (Some(_), Some(maze)) = (self.get("map"), self.get("maze")) {
            level.fail(maze.line, "a level has a `map` or a `maze`, not both");
        }
        match self.get("map").or(self.get("maze")).and_then(|map| Some((map, map.text().ok()?))) {
            Some((map, text)) => {
                level.line = map.line;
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
            "title" => level.title = self.caption()?,
            "author" => level.author = self.caption()?,
            "notes" => level.notes = self.caption()?,
            "footnote" => level.footnote = self.caption()?,
            "spoiler" => level.spoiler = self.caption()?,
            "map" | "maze" => _ = self.text()?,
            "par" => level.par = Some(self.whole()?),
            "seed" => level.seed = Some(self.seed()?),
            "test" => level.tests = self.each().into_iter().map(Self::test).collect::<Result<_, _>>()?,
            "rules" => level.rules = self.each().into_iter().map(Self::rule).collect::<Result<_, _>>()?,
            "solution" | "saved" => {
                for node in self.each() {
                    level.records.push(node.record()?);
                }
            }
            "legend" => {
                for entry in self.entries()? {
                    let glyph = entry.glyph()?;
                    let things = entry.each().into_iter().map(Self::thing).collect::<Result<_, _>>()?;
                    Arc::make_mut(&mut level.legend).insert(glyph, things);
                }
            }
            "options" => {
                for module in self.entries()? {
                    let advice =
                        || format!("options go under their mod: [options.ice], then `{} = …`", module.name);
                    for option in module.entries().map_err(|problem| problem.advise(advice()))? {
                        level.options.push(option.setting(module.name)?);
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

    fn rule(self) -> Result<Rule, Problem> {
        Ok(Rule { name: self.text()?.into(), line: Some(self.line) })
    }

    fn record(self) -> Result<Record, Problem> {
        let must_win = self.name == "solution";
        Ok(Record { label: self.name.into(), moves: self.text()?.into(), must_win, line: self.line })
    }

    fn setting(self, mod_name: &str) -> Result<Setting, Problem> {
        let value = match self.value().is_some_and(toml_edit::Value::is_array) {
            true => OptionValue::List(self.each().into_iter().map(Self::scalar).collect::<Result<_, _>>()?),
            false => OptionValue::One(self.scalar()?),
        };
        Ok(Setting { mod_name: mod_name.into(), key: self.name.into(), value, line: Some(self.line) })
    }

    fn glyph(self) -> Result<char, Problem> {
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

    fn thing(self) -> Result<ThingSpec, Problem> {
        let wrong = || self.expected("the name of a kind, or a table such as { kind = \"box\" }");
        let kind = self.get("kind").unwrap_or(self).text().map_err(|_| wrong())?;
        let fields = self.entries().into_iter().flatten().filter(|field| field.name != "kind");
        let fields = fields.map(|field| Ok((field.name, field.scalar()?)));
        let fields = fields.collect::<Result<BTreeMap<_, _>, Problem>>()?.into_iter().collect();
        Ok(ThingSpec { kind: kind.into(), fields, line: self.line })
    }

    /// The line on which each row of a string begins. Escapes can add rows or join lines.
    fn row_lines(self) -> impl Iterator<Item = usize> + Clone {
        let span = self.value().and_then(toml_edit::Value::span).unwrap_or_default();
        let raw = &self.source.text[span];
        let opening = raw.get(3..).filter(|_| raw.starts_with("'''") || raw.starts_with("\"\"\""));
        let body = opening.and_then(|rest| rest.strip_prefix('\n').or(rest.strip_prefix("\r\n")));
        let first = self.line + usize::from(body.is_some());
        let has_escapes = raw.starts_with('"');
        let (mut rest, mut line) = (body.unwrap_or(raw).chars(), first);
        std::iter::once(first).chain(std::iter::repeat_with(move || {
            while let Some(c) = rest.next() {
                if c == '\n' {
                    line += 1;
                    break;
                } else if c == '\\' && has_escapes {
                    let (escaped, after) = (rest.as_str(), rest.as_str().trim_start());
                    line += escaped[..escaped.len() - after.len()].matches('\n').count();
                    rest = after.chars();
                    if escaped.len() == after.len() && rest.next() == Some('n') {
                        break;
                    }
                }
            }
            line
        }))
    }
}

/// TOML's shapes.
impl<'a> Node<'a> {
    fn child(self, name: &'a str, span: Option<Range<usize>>, data: Data<'a>) -> Self {
        Self { name, line: span.map_or(self.line, |span| self.source.line_of(span.start)), data, ..self }
    }

    fn value(self) -> Option<&'a toml_edit::Value> {
        match self.data {
            Data::Item(item) => item.as_value(),
            Data::Table(_) => None,
            Data::Value(value) => Some(value),
        }
    }

    fn table(self) -> Option<&'a dyn TableLike> {
        match self.data {
            Data::Item(item) => item.as_table_like(),
            Data::Table(table) => Some(table),
            Data::Value(value) => Some(value.as_inline_table()?),
        }
    }

    fn get(self, name: &str) -> Option<Self> {
        let (key, item) = self.table()?.get_key_value(name)?;
        Some(self.child(key.get(), Key::span(key), Data::Item(item)))
    }

    fn entries(self) -> Result<impl Iterator<Item = Self>, Problem> {
        let table = self.table().ok_or_else(|| self.expected("a table"))?;
        Ok(table.iter().filter_map(move |(name, _)| self.get(name)))
    }

    /// The members of a list. Anything else is a list of one.
    fn each(self) -> Vec<Self> {
        if let Data::Item(Item::ArrayOfTables(tables)) = self.data {
            return tables
                .iter()
                .map(|table| self.child(self.name, table.span(), Data::Table(table)))
                .collect();
        }
        match self.value().and_then(toml_edit::Value::as_array) {
            Some(list) => {
                list.iter().map(|value| self.child(self.name, value.span(), Data::Value(value))).collect()
            }
            None => vec![self],
        }
    }

    fn text(self) -> Result<&'a str, Problem> {
        self.value().and_then(toml_edit::Value::as_str).ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text for people to read, the same whichever way the file ends its lines.
    fn caption(self) -> Result<String, Problem> {
        Ok(self.text()?.trim().replace("\r\n", "\n"))
    }

    fn whole<T: TryFrom<i64>>(self) -> Result<T, Problem> {
        let number = self.value().and_then(|value| T::try_from(value.as_integer()?).ok());
        number.ok_or_else(|| self.expected("a whole number, 0 or more"))
    }

    fn scalar(self) -> Result<Value, Problem> {
        match self.value() {
            Some(toml_edit::Value::String(text)) => Ok(text.value().as_str().into()),
            Some(toml_edit::Value::Integer(number)) => Ok(Value::Int(*number.value())),
            Some(toml_edit::Value::Float(number)) => Ok(Value::Float(Float::new(*number.value()))),
            Some(toml_edit::Value::Boolean(flag)) => Ok(Value::Bool(*flag.value())),
            _ => Err(self.expected("text, a number, true or false")),
        }
    }

    fn expected(self, what: &str) -> Problem {
        self.problem(format!("`{}` must be {what}", self.name))
    }

    fn problem(self, message: String) -> Problem {
        self.source.problem(self.line, message)
    }
}
