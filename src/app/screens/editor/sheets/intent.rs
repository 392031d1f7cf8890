//! What happens in the level's solution, as claims to tick.

use super::super::form::Entry;
use super::super::review::Review;
use crate::language::t;
use crate::level::{Claim, Counted, Level};
use crate::render::{Control, Tone};

pub fn entries(level: &Level, review: &Review) -> Vec<Entry> {
    let (heading, tallies) = match review.intended() {
        Some((solution, true)) => (t!("editor-intent-stored"), &solution.tallies[..]),
        Some((solution, false)) => (t!("editor-intent-found"), &solution.tallies[..]),
        None => (t!("editor-intent-none"), &[][..]),
    };
    let mut offered: Vec<_> = tallies.iter().map(|tally| (&tally.counted, tally.total)).collect();
    for claim in &level.intent {
        if offered.iter().all(|(counted, _)| **counted != claim.counted) {
            offered.push((&claim.counted, 0));
        }
    }
    let mut entries = vec![Entry::text(heading, Tone::Neutral)];
    for (counted, total) in offered {
        let index = level.intent.iter().position(|claim| claim.counted == *counted);
        let most = total.clamp(1, Claim::MAX_COUNT);
        let claim = Claim { counted: counted.clone(), at_least: most, line: level.origin.line };
        let text = if tallies.is_empty() { label(counted) } else { format!("{} × {total}", label(counted)) };
        entries.push(Entry::new(text, Control::Switch(index.is_some())).adjusts(
            move |draft, _| match index {
                Some(index) => _ = draft.change().intent.remove(index),
                None => draft.change().intent.push(claim.clone()),
            },
        ));
        if let Some(index) = index {
            let now = level.intent[index].at_least;
            entries.push(Entry::new(t!("editor-at-least"), Control::Stepper(now.to_string())).adjusts(
                move |draft, way| {
                    draft.change().intent[index].at_least =
                        now.saturating_add_signed(way as i32).clamp(1, most.max(now));
                },
            ));
        }
    }
    entries
}

/// Such as "box → ice".
pub fn label(counted: &Counted) -> String {
    match counted {
        Counted::Event(name) => t!("editor-event", name = name),
        Counted::Moves(filters) => {
            let [thing, onto, off] = filters.each_ref().map(|names| names.join("/"));
            if onto.is_empty() && off.is_empty() {
                return t!("editor-thing-moves", kind = thing);
            }
            let off = if off.is_empty() { off } else { format!(" ({off})") };
            format!("{thing}{off} → {onto}").trim().into()
        }
    }
}
