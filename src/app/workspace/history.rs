//! The undo and redo stacks of one file.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::LevelId;
use super::change::Change;

/// How much memory the steps of one stack may take, in bytes. Beyond that the oldest are forgotten.
const MAX_SIZE: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoOrRedo {
    Undo,
    Redo,
}

/// One edit that can be undone.
pub struct UndoStep {
    pub change: Change,
    /// The level to show before the change, and after it.
    pub focus: (LevelId, LevelId),
}

impl UndoStep {
    pub fn reversed(self) -> Self {
        Self { change: self.change.reversed(), focus: (self.focus.1, self.focus.0) }
    }
}

#[derive(Default)]
pub struct History {
    done: Stack,
    /// The undos, each as the step that it made.
    undone: Stack,
}

impl History {
    /// Records a new edit, after which there is nothing to redo.
    pub fn record(&mut self, step: UndoStep) {
        self.done.push(step);
        self.undone = Stack::default();
    }

    /// Pops the next edit to undo or redo, and returns it reversed, ready to apply.
    pub fn take_next(&mut self, direction: UndoOrRedo) -> Option<UndoStep> {
        let stack = if direction == UndoOrRedo::Undo { &mut self.done } else { &mut self.undone };
        stack.pop().map(UndoStep::reversed)
    }

    /// Pushes an edit that was just undone onto the redo stack, or one that was redone onto the undo stack.
    pub fn record_reversal(&mut self, direction: UndoOrRedo, step: UndoStep) {
        let stack = if direction == UndoOrRedo::Undo { &mut self.undone } else { &mut self.done };
        stack.push(step);
    }

    /// When the next edit to undo or redo was recorded, as a number to compare files by. `None` if there is none.
    pub fn recency(&self, direction: UndoOrRedo) -> Option<u64> {
        let stack = if direction == UndoOrRedo::Undo { &self.done } else { &self.undone };
        stack.steps.back().map(|(serial, _)| *serial)
    }
}

#[derive(Default)]
struct Stack {
    /// Each with a serial number that orders the steps of all files.
    steps: VecDeque<(u64, UndoStep)>,
    size: usize,
}

impl Stack {
    fn push(&mut self, step: UndoStep) {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        while self.size > MAX_SIZE
            && let Some((_, oldest)) = self.steps.pop_front()
        {
            self.size -= oldest.change.size();
        }
        self.size += step.change.size();
        self.steps.push_back((NEXT_SERIAL.fetch_add(1, Ordering::Relaxed), step));
    }

    fn pop(&mut self) -> Option<UndoStep> {
        let (_, step) = self.steps.pop_back()?;
        self.size -= step.change.size();
        Some(step)
    }
}
