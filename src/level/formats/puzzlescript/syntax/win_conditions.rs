//! The WINCONDITIONS section.

use super::super::model::{Quantifier, WinCondition};
use super::lines::{Section, words};
use super::reader::Reader;
use crate::problem::Problem;

pub fn read(reader: &mut Reader, section: &Section) -> Result<(), Problem> {
    for line in section.code() {
        let (number, text) = (line.origin.line, line.first().to_lowercase());
        let malformed = || {
            let advice =
                "write `all`, `some` or `no` and a name, and perhaps `on` and another: `all Target on Crate`";
            reader.problem(number, "this is not a win condition").advise(advice)
        };
        let (quantifier, subject, on) = match words(&text).collect::<Vec<_>>()[..] {
            [quantifier, subject] | [quantifier, subject, "on"] => (quantifier, subject, None),
            [quantifier, subject, "on", on] => (quantifier, subject, Some(on)),
            _ => return Err(malformed()),
        };
        let quantifier = match quantifier {
            "all" => Quantifier::All,
            "some" | "any" => Quantifier::Some,
            "no" => Quantifier::No,
            _ => return Err(malformed()),
        };
        for name in [subject].into_iter().chain(on) {
            reader.resolve(number, name)?;
        }
        let (origin, subject, on) = (line.origin.clone(), subject.into(), on.map(String::from));
        reader.game.win_conditions.push(WinCondition { origin, quantifier, subject, on });
    }
    Ok(())
}
