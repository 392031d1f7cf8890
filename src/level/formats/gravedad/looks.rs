//! The colours and labels of pieces and goals.

use super::draft::Draft;
use super::families::Families;
use super::syntax::{Directive, Fault, HoleRule, quote};
use crate::world::{Fields, Value};

/// The colours of the first families.
const PALETTE: [&str; 6] = ["cornflowerblue", "red", "gold", "green", "pink", "purple"];
/// The most families that colour alone tells apart by default.
const MAX_COLORED: usize = 3;

#[derive(Clone, Copy, Default)]
enum FirstLabel {
    Zero,
    #[default]
    One,
    Letter,
}

/// What a file says about looks. `None` leaves the default.
#[derive(Default)]
pub struct Style {
    pub labels: Option<bool>,
    pub colors: Option<bool>,
    first_label: FirstLabel,
    palette: [Option<Value>; PALETTE.len()],
}

impl Style {
    pub fn set_first_label(&mut self, directive: &Directive) -> Result<(), Fault> {
        self.first_label = match directive.text {
            "0" => FirstLabel::Zero,
            "1" => FirstLabel::One,
            "A" => FirstLabel::Letter,
            _ => return Err(directive.takes("`0`, `1` or `A`")),
        };
        Ok(())
    }

    pub fn set_color(&mut self, directive: &Directive) -> Result<(), Fault> {
        let wanted = "a palette entry from 0 to 5, and a colour";
        let [entry, color] = directive.words(wanted)?;
        let entry = self.palette.get_mut(directive.number(entry)?).ok_or_else(|| directive.takes(wanted))?;
        let color = color.to_ascii_lowercase();
        let is_known = match color.strip_prefix('#') {
            Some(hex) if matches!(hex.len(), 3 | 6) && hex.bytes().all(|c| c.is_ascii_hexdigit()) => true,
            // The parser would take a word such as `bad` for hexadecimal digits.
            None if color.bytes().all(|c| c.is_ascii_alphabetic()) => {
                !color.bytes().all(|c| c.is_ascii_hexdigit())
                    && csscolorparser::parse(&color).is_ok_and(|color| color.a > 0.0)
            }
            _ => {
                let message = format!("{} is not a colour: write a name, `#rgb` or `#rrggbb`", quote(&color));
                return Err(directive.fault(message));
            }
        };
        if is_known {
            *entry = Some(color.as_str().into());
        }
        Ok(())
    }

    fn label(&self, number: usize) -> String {
        match (self.first_label, ('A'..='Z').nth(number)) {
            (FirstLabel::Zero, _) => number.to_string(),
            (FirstLabel::Letter, Some(letter)) => letter.into(),
            _ => (number + 1).to_string(),
        }
    }
}

/// A style with its defaults settled for one puzzle.
pub struct Looks<'a> {
    style: &'a Style,
    families: &'a Families,
    /// For each family, whether it only gets in the way.
    spare: Vec<bool>,
    colors: bool,
    pub labels: bool,
}

impl<'a> Looks<'a> {
    pub fn new(draft: &'a Draft, families: &'a Families, goals: usize) -> Self {
        let has_spares = draft.moves.is_none() && goals > 0 && draft.edible.is_none();
        let mut spare: Vec<_> = families
            .hole_rules
            .iter()
            .map(|&hole_rule| has_spares && hole_rule != Some(HoleRule::Drop))
            .collect();
        for &family in families.of_piece.iter().take(goals) {
            spare[family] = false;
        }
        let needed = spare.iter().filter(|&&spare| !spare).count();
        let colors = draft.style.colors.unwrap_or(needed <= MAX_COLORED);
        let labels = draft.style.labels.unwrap_or(needed >= 2 && (!colors || needed < spare.len()));
        Self { style: &draft.style, families, spare, colors, labels }
    }

    pub fn piece(&self, number: usize) -> Fields {
        let family = self.families.of_piece[number];
        let mut fields = self.member(family);
        let label = self.style.label(number);
        fields.set("label", (label != (number + 1).to_string()).then(|| label.as_str().into()));
        fields.set("spare", self.spare[family].then_some(Value::Bool(true)));
        fields
    }

    pub fn goal(&self, number: usize) -> Fields {
        let Some(family) = self.families.of_goal(number) else { return fields(-1, "black".into()) };
        let mut fields = self.member(family);
        fields.set("label", self.labels.then(|| self.style.label(number).as_str().into()));
        fields
    }

    fn member(&self, family: usize) -> Fields {
        let entry = if self.colors && family < PALETTE.len() { family } else { 0 };
        let color = match self.spare[family] {
            true => "red".into(),
            false => self.style.palette[entry].clone().unwrap_or_else(|| PALETTE[entry].into()),
        };
        fields(family as i64, color)
    }
}

fn fields(family: i64, color: Value) -> Fields {
    let mut fields = Fields::default();
    fields.set("family", Some(Value::Int(family)));
    fields.set("color", Some(color));
    fields
}
