//! The tests that a level file holds.

use super::Node;
use crate::level::board::{common_indent, too_large_message};
use crate::level::{Expected, ExpectedField, ExpectedThing, MAX_SIDE, Row, Test, Which};
use crate::problem::{Problem, did_you_mean};
use crate::world::{Pos, Value};

/// The keys of a test.
const KEYS: [&str; 7] = ["name", "seed", "moves", "status", "map", "vars", "things"];
/// The keys that pick out a thing. Any other is one of its fields.
const WHICH_KEYS: [&str; 2] = ["kind", "at"];
/// What `status` can be.
const STATUSES: [&str; 3] = ["playing", "won", "lost"];

impl Node<'_> {
    pub(super) fn parse_test(self) -> Result<Test, Problem> {
        let mut test = Test { line: self.line, ..Test::default() };
        for node in self.entries()? {
            match node.name {
                "name" => test.name = node.caption()?,
                "seed" => test.seed = Some(node.parse_seed()?),
                "moves" => test.moves = node.text()?.into(),
                "status" => test.status = Some(node.parse_status()?),
                "map" => test.rows = node.parse_expected_rows()?,
                "vars" => test.vars = node.parse_expected_fields(&[])?,
                "things" => {
                    test.things =
                        node.each().into_iter().map(Self::parse_expected_thing).collect::<Result<_, _>>()?
                }
                name => {
                    let advice = match super::KEYS.contains(&name) {
                        true => Some(format!("move `{name}` above the test's heading")),
                        false => did_you_mean(name, KEYS),
                    };
                    return Err(node.problem(format!("unknown key `{name}` in a test")).advise(advice));
                }
            }
        }
        if test.status.is_none() && test.rows.is_empty() && test.vars.is_empty() && test.things.is_empty() {
            let advice = "give it a `map`, a `status`, `vars` or `things`";
            return Err(self.problem("this test expects nothing".into()).advise(advice));
        }
        Ok(test)
    }

    /// Parses a seed. TOML's numbers end at 2⁶³, so a larger one is written in quotes.
    pub(super) fn parse_seed(self) -> Result<u64, Problem> {
        let large = self.text().ok().and_then(|digits| digits.parse().ok());
        large.filter(|&seed| i64::try_from(seed).is_err()).map_or_else(|| self.whole(), Ok)
    }

    fn parse_status(self) -> Result<&'static str, Problem> {
        let known = STATUSES.into_iter().find(|&status| self.text() == Ok(status));
        known.ok_or_else(|| self.expected("\"playing\", \"won\" or \"lost\""))
    }

    fn parse_expected_thing(self) -> Result<ExpectedThing, Problem> {
        Ok(ExpectedThing {
            which: self.parse_which()?,
            fields: self.parse_expected_fields(&WHICH_KEYS)?,
            line: self.line,
        })
    }

    fn parse_which(self) -> Result<Which, Problem> {
        let kind = self.get("kind").ok_or_else(|| {
            self.problem(format!("a thing in `{}` needs a `kind`", self.name))
                .advise("write a table such as { kind = \"box\", at = [2, 1] }")
        })?;
        Ok(Which { kind: kind.text()?.into(), at: self.get("at").map(Self::cell).transpose()? })
    }

    fn cell(self) -> Result<Pos, Problem> {
        let number = |node: Self| node.whole().ok();
        match self.each().into_iter().map(number).collect::<Vec<_>>()[..] {
            [Some(x), Some(y)] => Ok(Pos::new(x, y)),
            _ => Err(self.expected("a column and a row, such as [2, 1]")),
        }
    }

    fn parse_expected_fields(self, other_keys: &[&str]) -> Result<Vec<ExpectedField>, Problem> {
        let fields = self.entries()?.filter(|node| !other_keys.contains(&node.name));
        fields
            .map(|node| {
                Ok(ExpectedField {
                    name: node.name.into(),
                    value: node.parse_expected_value()?,
                    line: node.line,
                })
            })
            .collect()
    }

    fn parse_expected_value(self) -> Result<Expected, Problem> {
        if self.is_list() {
            return self
                .each()
                .into_iter()
                .map(Self::parse_expected_value)
                .collect::<Result<_, _>>()
                .map(Expected::List);
        }
        let Ok(entries) = self.entries() else { return self.scalar().map(Expected::Scalar) };
        match &entries.collect::<Vec<_>>()[..] {
            [only] if only.name == "unset" && only.scalar() == Ok(Value::Bool(true)) => Ok(Expected::Unset),
            keys if !keys.is_empty() && keys.iter().all(|key| WHICH_KEYS.contains(&key.name)) => {
                self.parse_which().map(Expected::Thing)
            }
            _ => Err(self.problem(format!("`{}` cannot hold this table", self.name)).advise(
                "write { kind = \"box\", at = [2, 1] } for a thing, [2, 1] for a cell, [] for an empty list \
                 or { unset = true } for nothing",
            )),
        }
    }

    fn parse_expected_rows(self) -> Result<Vec<Row>, Problem> {
        let text = self.text()?.trim_end();
        let lines = text.split('\n').map(str::trim_end).zip(self.row_lines());
        let lines: Vec<_> = lines.skip_while(|(text, _)| text.is_empty()).take(MAX_SIDE + 1).collect();
        let indent = common_indent(lines.iter().map(|&(text, _)| text));
        let row =
            |(text, line): (&str, _)| Row { glyphs: text.get(indent..).unwrap_or_default().into(), line };
        let rows: Vec<_> = lines.into_iter().map(row).collect();
        if rows.is_empty() {
            return Err(self.problem("the test's `map` has no rows".into()));
        }
        if rows.len() > MAX_SIDE || rows.iter().any(|row| row.glyphs.chars().nth(MAX_SIDE).is_some()) {
            return Err(self.problem(too_large_message()));
        }
        Ok(rows)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn the_schema_has_the_readers_keys() {
        let schema: serde_json::Value =
            serde_json::from_str(include_str!("../../../../template/level.schema.json")).unwrap();
        let keys = |table: &str| -> BTreeSet<_> {
            schema.pointer(table).unwrap()["properties"]
                .as_object()
                .unwrap()
                .keys()
                .map(String::as_str)
                .collect()
        };
        assert_eq!(keys(""), super::super::KEYS.into_iter().chain(["level"]).collect());
        assert_eq!(keys("/definitions/level"), super::super::KEYS.into());
        assert_eq!(keys("/definitions/test"), super::KEYS.into());
        assert_eq!(
            schema["definitions"]["test"]["properties"]["status"]["enum"],
            serde_json::json!(super::STATUSES)
        );
    }
}
