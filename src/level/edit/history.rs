//! What takes a text back through its edits, also after another program has changed it in between.

use super::text::{Splice, difference, merge, spliced};

/// The edits that can be undone, or those that can be redone.
#[derive(Debug, Default)]
pub struct History(Vec<Run>);

/// Edits with no change from outside between them.
#[derive(Debug)]
struct Run {
    /// What the last of them left.
    text: String,
    /// What takes each one back, and the index of the level that it was about, before and after it.
    steps: Vec<(Splice, (usize, usize))>,
}

/// One step back.
pub struct Reversal {
    /// `None` if what the edit changed has been changed again from outside.
    pub text: Option<String>,
    pub levels: (usize, usize),
}

impl History {
    pub fn push(&mut self, before: &str, after: &str, levels: (usize, usize)) {
        let mut steps = self.0.pop_if(|run| run.text == before).map(|run| run.steps).unwrap_or_default();
        steps.push((difference(after, before), levels));
        self.0.push(Run { text: after.into(), steps });
    }

    /// Takes the last edit out of the present text.
    pub fn pop(&mut self, present: &str) -> Option<Reversal> {
        let Run { text: after, mut steps } = self.0.pop()?;
        let (splice, levels) = steps.pop()?;
        let before = spliced(&after, vec![splice]);
        let text = merge(&after, &before, present);
        self.0.extend((!steps.is_empty()).then_some(Run { text: before, steps }));
        Some(Reversal { text, levels })
    }
}
