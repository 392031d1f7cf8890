//! What the graph of a level's positions says about its shortest solutions.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::estimate::Estimator;
use super::pushing::PushModel;
use crate::game::Step;
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::trace::Happening;
use crate::rules::traits::PUSHABLE;
use crate::rules::{EngineCache, ModFiles, Outcome, Status};
use crate::solve::space::{Graph, Interrupt, LOST, Layout, Space, Variants, WON, hash};
use crate::solve::{Budget, replay_mismatch};
use crate::world::{Pos, ThingId, World};

/// How much of a level's graph to explore.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope {
    pub max_positions: usize,
    /// Positions that look stuck, as if things only moved by being pushed, count as lost.
    pub prunes: bool,
    pub ends_at_first_win: bool,
}

/// A shortest solution, and how it lies among the other positions.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// Empty if no win was found in time.
    pub solution: Vec<StepInfo>,
    /// How many solutions are as short.
    pub ways: f64,
    /// Every position has been seen.
    pub is_complete: bool,
    /// A position that looks stuck can be won.
    pub refutes_pruning: bool,
    /// How many things could be pushed at the start.
    pub pushables: usize,
    /// Every goal is covered before the first move, so that the board would puzzle for the wrong reason.
    pub looks_won: bool,
    /// Some position depends on the seed.
    pub is_random: bool,
}

/// One step of a solution, and what happens in it.
#[derive(Clone, Debug)]
pub struct StepInfo {
    pub step: Step,
    pub is_move: bool,
    /// The pushable things that move, in the order in which they do.
    pub pushed: Vec<ThingId>,
    /// Where something moves or changes.
    pub cells: Vec<Pos>,
    /// The step leads further from the objectives.
    pub is_detour: bool,
    /// Another input in its place loses for good.
    pub passes_trap: bool,
}

impl Analysis {
    pub fn moves(&self) -> usize {
        self.solution.iter().filter(|info| info.is_move).count()
    }
}

/// Analyses one board after another. They must have the same rules, options and size.
pub struct Analyzer {
    engines: EngineCache,
    /// The widest layout that any of the boards has needed.
    layout: Layout,
}

impl Analyzer {
    pub fn new(files: &ModFiles) -> Self {
        Self { engines: EngineCache::new(files), layout: Layout::default() }
    }

    pub fn analyze(
        &mut self,
        level: &Arc<Level>,
        scope: Scope,
        budget: &Budget,
    ) -> Result<Analysis, Problem> {
        self.analyze_if(level, scope, budget, |_| true)
    }

    /// Analyses a level up to its first win, and further only if `is_promising` holds for that analysis. It has the final
    /// solution, but may have too many traps and too few ways.
    pub fn analyze_if(
        &mut self,
        level: &Arc<Level>,
        scope: Scope,
        budget: &Budget,
        is_promising: impl Fn(&Analysis) -> bool,
    ) -> Result<Analysis, Problem> {
        self.with_graph(level, Scope { ends_at_first_win: true, ..scope }, budget, |graph, is_complete| {
            let Some(last) = graph.first_win else {
                return Ok(Analysis { is_complete, ..Analysis::default() });
            };
            let path = graph.table.path(last);
            let mut analysis = Analysis { is_complete, ..replay(graph, &path)? };
            if !is_complete && !scope.ends_at_first_win {
                add_alternatives(&mut analysis, graph, &path, false);
                if !is_promising(&analysis) {
                    return Ok(analysis);
                }
                graph.space.restart();
                let result = explore(graph, scope);
                analysis.is_complete = graph.space.validate(result)?;
            }
            if budget.is_spent() {
                return Err(Interrupt::OverBudget);
            }
            add_alternatives(&mut analysis, graph, &path, true);
            analysis.refutes_pruning = !scope.prunes && can_win_when_stuck(graph);
            Ok(analysis)
        })
    }

    /// Where any of the shortest solutions moves or changes something. `None` if no win was found.
    pub fn cells_in_use(
        &mut self,
        level: &Arc<Level>,
        scope: Scope,
        budget: &Budget,
    ) -> Result<Option<BTreeSet<Pos>>, Problem> {
        self.with_graph(level, Scope { ends_at_first_win: false, ..scope }, budget, |graph, _| {
            let Some(last) = graph.first_win else { return Ok(None) };
            let (ways, mut cells) = (count_shortest(graph, last), BTreeSet::new());
            for node in graph.nodes().filter(|&node| ways[node as usize] > 0.0) {
                let (Graph { space, table, .. }, mut steps) = (&mut *graph, Vec::new());
                let is_on_shortest = |next| table.cost(next) > table.cost(node) && ways[next as usize] > 0.0;
                space.go_to(table.position(node));
                space.expand(|space, turn| {
                    let position = space.pack();
                    let leads_on = table.find(position, hash(position)).is_some_and(is_on_shortest);
                    if matches!(turn.status, Status::Won(_)) || turn.status == Status::Playing && leads_on {
                        steps.push(turn.step);
                    }
                    Ok(())
                })?;
                for step in steps {
                    let mark = space.engine.world_mut().mark();
                    cells.extend(play_recorded(space, step)?.cells);
                    space.engine.rewind(mark);
                }
            }
            Ok(Some(cells))
        })
    }

    /// Whether the solution of an analysis wins a level, and not before its last step.
    pub fn is_won_by(&mut self, level: &Arc<Level>, analysis: &Analysis) -> Result<bool, Problem> {
        let (engine, mut now) = self.engines.start(level)?;
        for StepInfo { step, .. } in &analysis.solution {
            engine.select(step.selected);
            match (&now, engine.turn(step.input)?) {
                (Status::Playing, Outcome::Moved { status, .. }) => now = status,
                _ => return Ok(false),
            }
        }
        Ok(matches!(now, Status::Won(_)))
    }

    /// Whether the solution of an analysis also wins another level, and no shorter one does.
    pub fn has_same_solution(
        &mut self,
        level: &Arc<Level>,
        known: &Analysis,
        scope: Scope,
        budget: &Budget,
    ) -> bool {
        let scope = Scope { ends_at_first_win: true, ..scope };
        self.is_won_by(level, known) == Ok(true)
            && self.analyze(level, scope, budget).is_ok_and(|own| own.solution.len() == known.solution.len())
    }

    /// Explores a level, and calls `study` with the graph and whether it is complete. Returns the default if the
    /// level is over at its start, or the budget is spent.
    fn with_graph<T: Default>(
        &mut self,
        level: &Arc<Level>,
        scope: Scope,
        budget: &Budget,
        study: impl Fn(&mut Graph, bool) -> Result<T, Interrupt>,
    ) -> Result<T, Problem> {
        let result = self.layout.retry(|layout| {
            let (engine, Status::Playing) = self.engines.start(level)? else { return Ok(T::default()) };
            layout.include(engine);
            let (selected, variants) = (engine.first_selection(), Variants::default());
            let mut graph = Graph::new(Space::new(engine, selected, layout, &variants, budget)?);
            let result = explore(&mut graph, scope);
            let is_complete = graph.space.validate(result)?;
            study(&mut graph, is_complete)
        });
        Ok(result?.unwrap_or_default())
    }
}

/// The part of an analysis that comes from playing a path to its win.
fn replay(graph: &mut Graph, path: &[u32]) -> Result<Analysis, Interrupt> {
    let Graph { space, table, .. } = graph;
    let steps = space.trace(table, path, |_, _| ())?.ok_or_else(replay_mismatch)?;
    space.restart();
    let estimator = Estimator::new(space.engine, &space.layout.kinds);
    let pushables = space.engine.world().tagged(PUSHABLE).count();
    let looks_won = estimator.is_all_covered(&space.engine.world());
    let mut solution = Vec::new();
    for step in steps {
        let before = estimator.guess(&space.engine.world());
        let mut info = play_recorded(space, step)?;
        info.is_detour = estimator.guess(&space.engine.world()) > before;
        solution.push(info);
    }
    Ok(Analysis { solution, pushables, looks_won, ..Analysis::default() })
}

/// Fills in the part of an analysis that comes from the positions off its path.
fn add_alternatives(analysis: &mut Analysis, graph: &Graph, path: &[u32], assume_unexpanded_wins: bool) {
    let can_win = graph.can_win(assume_unexpanded_wins);
    for (&node, info) in path.iter().zip(&mut analysis.solution) {
        info.passes_trap = graph.edges(node).iter().any(|edge| !can_win(edge.to));
    }
    analysis.ways = path.last().map_or(0.0, |&last| count_shortest(graph, last)[0]);
    analysis.is_random = graph.is_random;
}

/// Expands the remaining nodes breadth first. The engine must be at the start. Returns whether it expanded them all.
fn explore(graph: &mut Graph, scope: Scope) -> Result<bool, Interrupt> {
    let pushes =
        if scope.prunes { PushModel::new(graph.space.engine, &graph.space.layout.kinds) } else { None };
    let looks_stuck = |world: &World| pushes.as_ref().is_some_and(|pushes| pushes.looks_stuck(world));
    if looks_stuck(&graph.space.engine.world()) {
        return Ok(true);
    }
    let mut node = graph.nodes().take_while(|&node| graph.is_expanded(node)).count() as u32;
    while graph.nodes().contains(&node) {
        if graph.table.len() > scope.max_positions || scope.ends_at_first_win && graph.first_win.is_some() {
            return Ok(false);
        }
        graph.expand(node, looks_stuck)?;
        node += 1;
    }
    Ok(true)
}

/// By node: how many shortest solutions go on from it. One of them wins in a step from the node `last`.
fn count_shortest(graph: &Graph, last: u32) -> Vec<f64> {
    let (mut ways, depth) = (vec![0.0; graph.table.len()], |node| graph.table.cost(node));
    for node in graph.nodes().rev().filter(|&node| depth(node) <= depth(last)) {
        for edge in graph.edges(node) {
            ways[node as usize] += match edge.to {
                WON => 1.0,
                next if next != LOST && depth(next) > depth(node) => ways[next as usize],
                _ => 0.0,
            };
        }
    }
    ways
}

/// Whether some position after the start looks stuck, and can be won all the same.
fn can_win_when_stuck(graph: &mut Graph) -> bool {
    graph.space.restart();
    let Some(pushes) = PushModel::new(graph.space.engine, &graph.space.layout.kinds) else { return false };
    let can_win = graph.can_win(false);
    graph.nodes().skip(1).filter(|&node| can_win(node)).any(|node| {
        graph.space.go_to(graph.table.position(node));
        pushes.looks_stuck(&graph.space.engine.world())
    })
}

/// Plays a step that is known to change something, and notes what it moves.
fn play_recorded(space: &mut Space, step: Step) -> Result<StepInfo, Interrupt> {
    space.engine.recorder().switch(true);
    let turn = space.play(step);
    space.engine.recorder().switch(false);
    let (turn, world) = (turn?.ok_or_else(replay_mismatch)?, space.engine.world());
    let changed = world.changed_since(turn.mark).filter(|&id| world.is_present(id));
    let mut cells: Vec<_> = changed.filter_map(|id| Some(world.grid.pos(world[id].cell?))).collect();
    if let Input::Click { x, y }
    | Input::RightClick { x, y }
    | Input::Drag { x, y, .. }
    | Input::Choose { x, y, .. } = step.input
    {
        cells.push(Pos::new(x.into(), y.into()));
    }
    let mut pushed = Vec::new();
    for note in space.engine.recorder().trace().beats.iter().flatten() {
        if let Happening::Moved { thing, from, to, .. } = note.what {
            cells.extend([from, to]);
            if world[thing].tags.has(PUSHABLE) {
                pushed.push(thing);
            }
        }
    }
    Ok(StepInfo { step, is_move: turn.cost.is_move, pushed, cells, is_detour: false, passes_trap: false })
}
