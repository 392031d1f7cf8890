//! What makes one puzzle better than another. `docs/reference/editor.md` gives the same in words.

use std::collections::BTreeSet;

use crate::level::drawing::Drawing;
use crate::solve::search::analysis::Analysis;

/// Counts along a shortest solution.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quality {
    pub moves: usize,
    /// How many solutions are as short.
    pub ways: f64,
    /// Straight lines along which something is pushed or a piece is moved.
    pub lines: usize,
    /// Steps that lead away from the objectives.
    pub detours: usize,
    /// How often a thing is taken up again, after another.
    pub returns: usize,
    /// Steps at which another input loses for good.
    pub traps: usize,
    /// Pushable things that never move.
    pub idle_things: usize,
    /// Cells other than walls in which nothing happens.
    pub idle_cells: usize,
}

impl Quality {
    pub(super) fn of(analysis: &Analysis, drawing: &Drawing) -> Self {
        let steps = &analysis.solution;
        // What a step handles: what it pushes, or else the selected piece.
        let mut lines: Vec<_> = steps
            .iter()
            .filter_map(|info| {
                let pushed = info.pushed.first().map(|thing| (true, thing.0));
                Some((pushed.or(info.step.selected.map(|piece| (false, piece)))?, info.step.input))
            })
            .collect();
        lines.dedup();
        let turns = lines.chunk_by(|a, b| a.0 == b.0).count();
        let handled: BTreeSet<_> = lines.iter().map(|line| line.0).collect();
        let moved: BTreeSet<_> = steps.iter().flat_map(|info| &info.pushed).collect();
        let used: BTreeSet<_> = steps.iter().flat_map(|info| &info.cells).collect();
        let open = drawing.bounds().cells().filter(|&pos| !drawing.is_wall(pos));
        Self {
            moves: analysis.moves(),
            ways: analysis.ways,
            lines: lines.len(),
            detours: steps.iter().filter(|info| info.is_detour).count(),
            returns: turns - handled.len(),
            traps: steps.iter().filter(|info| info.passes_trap).count(),
            idle_things: analysis.pushables.saturating_sub(moved.len()),
            idle_cells: open.filter(|pos| !used.contains(pos)).count(),
        }
    }

    /// The puzzle's score, which is above 0. More is better.
    pub fn score(&self) -> f64 {
        let parts = [
            (0.4, self.moves),
            (1.5, self.lines),
            (2.0, self.detours),
            (3.0, self.returns),
            (0.5, self.traps),
        ];
        let interest: f64 = parts.into_iter().map(|(weight, count)| weight * count as f64).sum();
        let slack = (1.0 + 0.05 * self.ways.max(1.0).log2()) * (1.0 + 0.01 * self.idle_cells as f64);
        (1.0 + interest) / slack / 2_f64.powi(self.idle_things as i32)
    }
}
