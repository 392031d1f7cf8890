//! The tests that a level file holds.

use super::Node;
use crate::level::board::{common_indent, too_large};
use crate::level::{MAX_SIDE, Row, Test};
use crate::problem::{Problem, did_you_mean};

/// The keys of a test.
const KEYS: [&str; 5] = ["name", "seed", "moves", "status", "map"];
/// What `status` can be.
const STATUSES: [&str; 3] = ["playing", "won", "lost"];

impl Node<'_> {
    pub(super) fn test(self) -> Result<Test, Problem> {
        let mut test = Test { line: self.line, ..Test::default() };
        for node in self.entries()? {
            match node.name {
                "name" => test.name = node.caption()?,
                "seed" => test.seed = Some(node.seed()?),
                "moves" => test.moves = node.text()?.into(),
                "status" => test.status = Some(node.status()?),
                "map" => test.rows = node.expected_rows()?,
                name => {
                    let advice = match super::KEYS.contains(&name) {
                        true => Some(format!("move `{name}` above the test's heading")),
                        false => did_you_mean(name, KEYS),
                    };
                    return Err(node.problem(format!("unknown key `{name}` in a test")).advise(advice));
                }
            }
        }
        if test.status.is_none() && test.rows.is_empty() {
            let advice = "give it a `map`, a `status` or both";
            return Err(self.problem("this test expects nothing".into()).advise(advice));
        }
        Ok(test)
    }

    /// TOML's numbers end at 2⁶³, so a larger seed is written in quotes.
    pub(super) fn seed(self) -> Result<u64, Problem> {
        let large = self.text().ok().and_then(|digits| digits.parse().ok());
        large.filter(|&seed| i64::try_from(seed).is_err()).map_or_else(|| self.whole(), Ok)
    }

    fn status(self) -> Result<&'static str, Problem> {
        let known = STATUSES.into_iter().find(|&status| self.text() == Ok(status));
        known.ok_or_else(|| self.expected("\"playing\", \"won\" or \"lost\""))
    }

    fn expected_rows(self) -> Result<Vec<Row>, Problem> {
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
            return Err(self.problem(too_large()));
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
