//! Changes to the stored moves and the tests of a level in a TOML file, value by value.

use super::file::span;
use super::node::Node;
use super::strings::{redrawn, rewritten};
use super::write;
use crate::level::edit::text::Splice;
use crate::level::formats::strings::bare;
use crate::level::{Expected, ExpectedField, Level, Record, Row, Test, Which};
use crate::problem::Source;

/// The splices that give the records and tests of a level the values that they have in `new`. None is added or removed.
pub fn changes(text: &str, index: usize, old: &Level, new: &Level) -> Option<Vec<Splice>> {
    if old.records.iter().map(|it| &it.moves).eq(new.records.iter().map(|it| &it.moves))
        && old.tests == new.tests
    {
        return Some(Vec::new());
    }
    let source = Source::new("", text);
    let document = super::parse(&source).ok()?;
    let top = Node::top(&source, document.as_item());
    let level = *top.get("level").unwrap_or(top).each().get(index)?;
    let mut changes = Changes { text, splices: Vec::new() };
    for (key, must_win) in [("solution", true), ("saved", false)] {
        let is_under_key = |record: &&Record| record.must_win == must_win;
        let (was, now) = (old.records.iter().filter(is_under_key), new.records.iter().filter(is_under_key));
        if was.clone().count() != now.clone().count() {
            return None;
        }
        for (node, (was, now)) in items(level, key).zip(was.zip(now)) {
            changes.change_moves(Some(node), &was.moves, &now.moves)?;
        }
    }
    for (node, (was, now)) in items(level, "test").zip(old.tests.iter().zip(&new.tests)) {
        changes.change_test(node, was, now)?;
    }
    Some(changes.splices)
}

fn items<'a>(table: Node<'a>, key: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    table.get(key).into_iter().flat_map(Node::each)
}

/// Collects splices. A method gives `None` if the file has no place for a change.
struct Changes<'a> {
    text: &'a str,
    splices: Vec<Splice>,
}

impl Changes<'_> {
    fn change_moves(&mut self, node: Option<Node>, old: &str, new: &str) -> Option<()> {
        if bare(old) != bare(new) {
            self.splices.push(rewritten(self.text, node?.value()?, new)?);
        }
        Some(())
    }

    fn change_test(&mut self, node: Node, old: &Test, new: &Test) -> Option<()> {
        self.change_moves(node.get("moves"), &old.moves, &new.moves)?;
        let board = |rows: &[Row]| rows.iter().map(|row| row.glyphs.as_str()).collect::<Vec<_>>().join("\n");
        let (before, after) = (board(&old.rows), board(&new.rows));
        if before != after {
            self.splices.push(redrawn(self.text, node.get("map")?.value()?, &before, &after)?);
        }
        if let Some(vars) = node.get("vars") {
            self.change_fields(vars, &old.vars, &new.vars)?;
        }
        for (node, (was, now)) in items(node, "things").zip(old.things.iter().zip(&new.things)) {
            self.change_cell(node, &was.which, &now.which)?;
            self.change_fields(node, &was.fields, &now.fields)?;
        }
        Some(())
    }

    fn change_fields(&mut self, table: Node, old: &[ExpectedField], new: &[ExpectedField]) -> Option<()> {
        for (was, now) in old.iter().zip(new) {
            self.change_value(table.get(&was.name)?, &was.value, &now.value)?;
        }
        Some(())
    }

    fn change_cell(&mut self, thing: Node, old: &Which, new: &Which) -> Option<()> {
        if old.at != new.at {
            self.change_value(thing.get("at")?, &Expected::cell(old.at?), &Expected::cell(new.at?))?;
        }
        Some(())
    }

    fn change_value(&mut self, node: Node, old: &Expected, new: &Expected) -> Option<()> {
        match (old, new) {
            _ if old == new => {}
            (Expected::Thing(was), Expected::Thing(now)) => self.change_cell(node, was, now)?,
            (Expected::List(was), Expected::List(now)) if was.len() == now.len() => {
                for (node, (was, now)) in node.each().into_iter().zip(was.iter().zip(now)) {
                    self.change_value(node, was, now)?;
                }
            }
            _ => {
                let (value, new) = (node.value()?, write::expected(new));
                let requoted = new.as_str().and_then(|new| rewritten(self.text, value, new));
                self.splices.push(requoted.unwrap_or_else(|| (span(value), new.to_string())));
            }
        }
        Some(())
    }
}
