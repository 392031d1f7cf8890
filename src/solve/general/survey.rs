//! What the graph of a level's positions says about its shortest solutions.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::choices::Choice;
use super::estimate::Estimator;
use super::expander::Halt;
pub use super::graph::Scope;
use super::graph::{Graph, Turn, WON};
use super::layout::Layout;
use super::variants::Variants;
use crate::game::Step;
use crate::level::Level;
use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::trace::Happening;
use crate::rules::traits::PUSHABLE;
use crate::rules::{Dealer, ModFiles, Outcome, Status};
use crate::solve::{Watch, unfaithful};
use crate::world::{Dir, Pos, ThingId};

/// A shortest solution, and how it lies among the other positions.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// Empty if no win was found in time.
    pub strides: Vec<Stride>,
    /// How many solutions are as short.
    pub ways: f64,
    /// Every position has been seen.
    pub is_whole: bool,
    /// A position that looks stuck can be won.
    pub refutes_pruning: bool,
    /// How many things could be pushed at the start.
    pub pushables: usize,
    /// Every goal is covered before the first move, so that the board would puzzle for the wrong reason.
    pub looks_won: bool,
    /// Some position depends on the seed.
    pub is_random: bool,
}

/// One step of a solution.
#[derive(Clone, Debug)]
pub struct Stride {
    pub step: Step,
    pub is_free: bool,
    /// The pushable things that move, each with its first direction.
    pub pushed: Vec<(ThingId, Dir)>,
    /// Where something moves or changes.
    pub cells: Vec<Pos>,
    /// It leads further from the objectives.
    pub is_detour: bool,
    /// Another input in its place loses for good.
    pub passes_trap: bool,
}

impl Survey {
    pub fn moves(&self) -> usize {
        self.strides.iter().filter(|stride| !stride.is_free).count()
    }
}

/// Surveys one board after another. They must have the same rules, options and size.
pub struct Surveyor {
    dealer: Dealer,
    /// The widest that any of them has needed.
    layout: Option<Layout>,
}

impl Surveyor {
    pub fn new(files: &ModFiles) -> Self {
        Self { dealer: Dealer::new(files), layout: None }
    }

    pub fn survey(&mut self, level: &Arc<Level>, scope: Scope, watch: &Watch) -> Result<Survey, Problem> {
        self.with_graph(level, |graph, layout| {
            let first = graph.engine.world().clone();
            let is_whole = graph.explore(scope, watch)?;
            let Some(path) = graph.shortest().filter(|_| !watch.is_over()) else {
                return Ok(Survey { is_whole, ..Survey::default() });
            };
            let (ways, refutes_pruning) = (graph.ways(path.len())[0], graph.refutes_pruning());
            let pushables = first.tagged(PUSHABLE).count();
            graph.engine.set_world(first);
            let looks_won = Estimator::new(graph.engine, layout.kinds).is_all_covered(&graph.engine.world());
            Ok(Survey {
                strides: retrace(graph, layout, &path)?,
                ways,
                is_whole,
                refutes_pruning,
                pushables,
                looks_won,
                is_random: graph.is_random,
            })
        })
    }

    /// Where any of the shortest solutions moves or changes something. `None` if no win was found.
    pub fn cells_in_use(
        &mut self,
        level: &Arc<Level>,
        scope: Scope,
        watch: &Watch,
    ) -> Result<Option<BTreeSet<Pos>>, Problem> {
        self.with_graph(level, |graph, _| {
            graph.explore(Scope { ends_at_first_win: false, ..scope }, watch)?;
            let Some(path) = graph.shortest() else { return Ok(None) };
            let (ways, mut cells, mut choices) = (graph.ways(path.len()), BTreeSet::new(), Vec::new());
            for node in (0..graph.len() as u32).filter(|&node| ways[node as usize] > 0.0) {
                graph.go_to(node);
                graph.list_choices(&mut choices);
                for &choice in &choices {
                    let Some(Turn { mark, status, .. }) = graph.play(choice)? else { continue };
                    let next = graph.node(&status);
                    graph.engine.rewind(mark);
                    if next.is_some_and(|next| {
                        next == WON || graph.depth(next) > graph.depth(node) && ways[next as usize] > 0.0
                    }) {
                        cells.extend(stride(graph, choice)?.cells);
                        graph.engine.rewind(mark);
                    }
                }
            }
            Ok(Some(cells))
        })
    }

    /// Whether the steps of a survey win a level, and not before the last.
    pub fn is_won_by(&mut self, level: &Arc<Level>, survey: &Survey) -> Result<bool, Problem> {
        let (engine, mut now) = self.dealer.deal(level)?;
        for Stride { step, .. } in &survey.strides {
            engine.select(step.selected);
            match (&now, engine.turn(step.input)?) {
                (Status::Playing, Outcome::Moved { status, .. }) => now = status,
                _ => return Ok(false),
            }
        }
        Ok(matches!(now, Status::Won(_)))
    }

    /// Gives the default for a level that is over at its start.
    fn with_graph<T: Default>(
        &mut self,
        level: &Arc<Level>,
        study: impl Fn(&mut Graph, &Layout) -> Result<T, Halt>,
    ) -> Result<T, Problem> {
        loop {
            let (engine, Status::Playing) = self.dealer.deal(level)? else { return Ok(T::default()) };
            let mut layout = Layout::first_guess(engine);
            if let Some(known) = self.layout.take() {
                layout = Layout {
                    kinds: known.kinds | layout.kinds,
                    referenced: known.referenced | layout.referenced,
                    ..known
                };
            }
            let layout = self.layout.insert(layout);
            match Graph::new(engine, layout, &Variants::default())
                .and_then(|mut graph| study(&mut graph, layout))
            {
                Ok(result) => return Ok(result),
                Err(Halt::Outgrown(wider)) => *layout = *wider,
                Err(Halt::Failed(problem)) => return Err(problem),
            }
        }
    }
}

/// Plays from the start along some nodes, and on to a win.
fn retrace(graph: &mut Graph, layout: &Layout, path: &[u32]) -> Result<Vec<Stride>, Halt> {
    let (estimator, has_hope) = (Estimator::new(graph.engine, layout.kinds), graph.hope(true));
    let (mut strides, mut choices) = (Vec::new(), Vec::new());
    for (&node, &next) in path.iter().zip(path[1..].iter().chain(&[WON])) {
        graph.list_choices(&mut choices);
        let mut found = None;
        for &choice in &choices {
            let Some(Turn { mark, status, .. }) = graph.play(choice)? else { continue };
            found = (graph.node(&status) == Some(next)).then_some(choice);
            graph.engine.rewind(mark);
            if found.is_some() {
                break;
            }
        }
        let before = estimator.guess(&graph.engine.world());
        let stride = stride(graph, found.ok_or_else(unfaithful)?)?;
        let is_detour = estimator.guess(&graph.engine.world()) > before;
        strides.push(Stride {
            is_detour,
            passes_trap: !graph.edges(node).iter().copied().all(&has_hope),
            ..stride
        });
    }
    Ok(strides)
}

/// Plays a choice that is known to change something.
fn stride(graph: &mut Graph, choice @ (selected, input): Choice) -> Result<Stride, Halt> {
    graph.engine.recorder().switch(true);
    let outcome = graph.play(choice);
    graph.engine.recorder().switch(false);
    let (Turn { mark, is_free, .. }, world) = (outcome?.ok_or_else(unfaithful)?, graph.engine.world());
    let mut pushed: Vec<(ThingId, Dir)> = Vec::new();
    let mut cells: Vec<_> = world
        .changed_since(mark)
        .filter_map(|id| world.is_present(id).then(|| world[id].cell)?)
        .map(|cell| world.grid.pos(cell))
        .collect();
    if let Input::Click { x, y } | Input::RightClick { x, y } | Input::Drag { x, y, .. } = input {
        cells.push(Pos::new(x.into(), y.into()));
    }
    for note in graph.engine.recorder().trace().beats.iter().flatten() {
        if let Happening::Moved { thing, from, to, start, .. } = note.what {
            cells.extend([from, to]);
            if world[thing].tags.has(PUSHABLE) && pushed.iter().all(|&(other, _)| other != thing) {
                pushed.push((thing, start));
            }
        }
    }
    Ok(Stride {
        step: Step { input, selected },
        is_free,
        pushed,
        cells,
        is_detour: false,
        passes_trap: false,
    })
}
