//! Which pieces are interchangeable, and which must or must not fall.

use super::draft::Draft;
use super::syntax::{Fault, HoleRule, Kind};

pub struct Families {
    /// The family of each piece.
    pub of_piece: Vec<usize>,
    /// What the holes mean to each family.
    pub hole_rules: Vec<Option<HoleRule>>,
    /// Whether `nodif` holds, so that any piece may take any goal.
    alike: bool,
}

impl Families {
    pub fn new(draft: &Draft, pieces: usize) -> Result<Self, Fault> {
        let alike = draft.alike && draft.families.is_empty();
        let mut declared = vec![alike.then_some(0); pieces];
        for (family, (members, line)) in draft.families.iter().enumerate() {
            for &piece in members {
                let slot = declared.get_mut(piece).ok_or_else(|| missing("piece", piece, pieces, *line))?;
                if let Some(earlier) = slot.replace(family) {
                    return Err(Fault::new(*line, format!("piece {piece} is already in family {earlier}")));
                }
            }
        }
        let mut count = draft.families.len() + usize::from(alike);
        let mut new_family = || {
            count += 1;
            count - 1
        };
        let of_piece = declared.into_iter().map(|family| family.unwrap_or_else(&mut new_family)).collect();
        Ok(Self { of_piece, hole_rules: hole_rules(draft, count)?, alike })
    }

    /// The family that a goal is for, unless it is inert.
    pub fn of_goal(&self, goal: usize) -> Option<usize> {
        self.of_piece.get(goal).copied().or(self.alike.then_some(0))
    }
}

fn hole_rules(draft: &Draft, families: usize) -> Result<Vec<Option<HoleRule>>, Fault> {
    let has_holes = draft.all(Kind::Hole).next().is_some();
    let mut hole_rules = vec![None; families];
    for &(family, hole_rule, line) in &draft.hole_rules {
        let slot = hole_rules.get_mut(family).ok_or_else(|| missing("family", family, families, line))?;
        if slot.replace(hole_rule).is_some_and(|earlier| earlier != hole_rule) {
            let message = format!("family {family} is named by both `tirarfamilia` and `notirarfamilia`");
            return Err(Fault::new(line, message));
        }
        if hole_rule == HoleRule::Drop && !has_holes {
            return Err(Fault::new(line, "`tirarfamilia` needs a hole: add an `agujero`"));
        }
    }
    Ok(hole_rules)
}

fn missing(what: &str, number: usize, count: usize, line: usize) -> Fault {
    Fault::new(line, format!("there is no {what} {number}: the numbers run from 0 to {}", count - 1))
}
