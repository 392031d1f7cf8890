//! A level's pattern rules, and the order of its turns.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::{Callback, ModLine};
use crate::rules::pattern::{Program, Stage, Wish};

/// One call of `rule`.
#[derive(Clone, Debug)]
pub struct PatternRule {
    pub text: Arc<str>,
    pub place: ModLine,
    /// Says whether a match counts.
    pub condition: Option<Callback>,
    /// Is called after the rule has been applied to a match.
    pub action: Option<Callback>,
    /// Is raised whenever an action would be called.
    pub event: Option<Arc<str>>,
    /// The rule never applies, but keeps its place in its group.
    pub is_off: bool,
}

impl PatternRule {
    pub fn has_action(&self) -> bool {
        self.action.is_some() || self.event.is_some()
    }
}

#[derive(Debug, Default)]
pub struct Patterns {
    pub program: Rc<Program>,
    /// By the program's number of each.
    pub rules: Vec<PatternRule>,
    pub style: TurnStyle,
    /// In PuzzleScript's order: the collision layer of `background`, on which every cell of a map has a thing.
    pub background_layer: Option<u16>,
    /// Whether a rule can restart from a checkpoint, which is then a part of the position.
    pub keeps_checkpoints: bool,
    /// Whether the action key can make a difference to a rule.
    pub uses_action_key: bool,
    /// Whether things of one kind and with the same fields cannot be told apart, so that exchanging them changes nothing.
    pub ignores_identity: bool,
}

impl Patterns {
    /// Whether turns need a matcher.
    #[inline]
    pub fn are_used(&self) -> bool {
        !self.program.is_empty() || self.style.is_puzzlescript
    }

    /// Whether a rule has a condition or an action. An event counts as an action.
    pub fn call_lua(&self) -> bool {
        self.rules.iter().any(|rule| rule.condition.is_some() || rule.has_action())
    }

    /// Whether the action key may change anything through the rules, even if none of them names it.
    pub fn can_wait(&self) -> bool {
        let runs_late_rules = self.style.is_puzzlescript && self.program.has_stage(Stage::Late);
        let can_act = self.program.reads(Wish::Action) || self.program.acts_unprompted();
        !self.style.has_no_action_key && (can_act || runs_late_rules)
    }
}

/// What `turns` declares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TurnStyle {
    /// Things move by collision layers, and every input runs all rules and is judged.
    pub is_puzzlescript: bool,
    /// The rules run once before the first input.
    pub runs_at_start: bool,
    /// A direction or the action key is cancelled unless a controlled thing leaves its cell.
    pub must_move: bool,
    pub has_no_action_key: bool,
    /// For how long each round of `again` is shown.
    pub again_interval: Option<Duration>,
}
