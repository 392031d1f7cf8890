//! The LEGEND section: synonyms, properties and aggregates.

use std::collections::HashSet;

use super::super::model::{LegendEntry, Meaning};
use super::forks;
use super::lines::{Line, Section, words};
use super::reader::Reader;
use crate::problem::Problem;

const FORMS: &str = "write `A = B`, `A = B or C` or `A = B and C`";

pub fn read(reader: &mut Reader, section: &Section) -> Result<(), Problem> {
    for line in section.code() {
        let entry = read_entry(reader, line)?;
        reader.add_entry(entry)?;
    }
    Ok(())
}

fn read_entry(reader: &mut Reader, line: &Line) -> Result<LegendEntry, Problem> {
    let (number, text) = (line.origin.line, line.joined().replace('=', " = "));
    let words: Vec<_> = words(&text).collect();
    let [spelling, "=", ref definition @ ..] = words[..] else {
        forks::check_heading(reader, line)?;
        return Err(reader.problem(number, "expected one name and `=` here").advise(FORMS));
    };
    let are_joined_by =
        |joint| definition.iter().skip(1).step_by(2).all(|word| word.eq_ignore_ascii_case(joint));
    let mut meaning = match definition.len() {
        1 => Meaning::Synonym,
        length if length % 2 == 0 => {
            return Err(reader
                .problem(number, format!("the definition of `{spelling}` is incomplete"))
                .advise(FORMS));
        }
        _ if are_joined_by("or") => Meaning::Property,
        _ if are_joined_by("and") => Meaning::Aggregate,
        _ => {
            return Err(reader
                .problem(number, "join the names with `or` alone, or with `and` alone")
                .advise(FORMS));
        }
    };
    let (mut parts, mut objects, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for part in definition.iter().step_by(2) {
        let (own, members) = reader.resolve(number, part)?;
        if definition.len() == 1 {
            meaning = own;
        } else if own != Meaning::Synonym && own != meaning {
            let (inner, outer) = if own == Meaning::Property { ("or", "and") } else { ("and", "or") };
            let message =
                format!("`{part}` is defined with `{inner}`, so it cannot be joined with `{outer}`");
            return Err(reader.problem(number, message));
        }
        parts.push(part.to_lowercase());
        objects.extend(members.into_iter().filter(|&member| seen.insert(member)));
    }
    let (origin, name) = (line.origin.clone(), spelling.to_lowercase());
    Ok(LegendEntry { origin, name, spelling: spelling.into(), meaning, parts, objects })
}
