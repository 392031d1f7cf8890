//! Plans the packing by a search backwards, in which a box vanishes once it is back where some box starts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashSet;

use crate::solve::classic::board::{Board, Mode, Square};
use crate::solve::classic::carry::{Destination, Floor};
use crate::solve::classic::position::Position;
use crate::solve::limits::Budget;

/// How many squares the search may survey before it makes do with its best plan.
const EFFORT: usize = 6_000_000;

/// Which box leaves first, of those that can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Nearest,
    Farthest,
}

struct Node {
    /// In order.
    boxes: Vec<Square>,
    player: Square,
    parent: Option<usize>,
    /// How many boxes have been moved without leaving, since the last left.
    parked: usize,
}

/// Plans where the boxes stand at each stage, first to last. `None` if the budget runs out.
pub fn stages(board: &Board, mode: Mode, leaving: Leaving, budget: &Budget) -> Option<Vec<Vec<Square>>> {
    let (sources, targets) = board.ends(mode);
    let (mut is_exit, is_target) = (board.mask(sources), board.mask(targets));
    for &target in targets.iter() {
        is_exit[target] = false;
    }
    let live = board.range(mode, sources, &board.mask(&[]));
    let full = Position::new(board, targets.to_vec(), board.player);
    let players = if mode == Mode::Push { full.areas(board) } else { vec![board.player] };
    let mut nodes: Vec<_> = players
        .into_iter()
        .map(|player| Node { boxes: targets.to_vec(), player, parent: None, parked: 0 })
        .collect();
    // By how many boxes are left. Those take turns, and the fewest has every other.
    let mut queues = BTreeMap::from([(
        targets.len(),
        (0..nodes.len()).map(|node| Reverse(((0, 0, 0), node))).collect::<BinaryHeap<_>>(),
    )]);
    let (mut floor, mut seen, mut best, mut work, mut round) =
        (Floor::default(), FxHashSet::default(), 0, 0, 0);
    while !nodes[best].boxes.is_empty() && work < EFFORT && !queues.is_empty() {
        round += 1;
        let left = *queues.keys().nth(if round % 2 == 0 { 0 } else { round / 2 % queues.len() })?;
        let Reverse((_, at)) = queues.get_mut(&left)?.pop()?;
        queues.retain(|_, queue| !queue.is_empty());
        let mut position = Position::new(board, nodes[at].boxes.clone(), nodes[at].player);
        let walks = position.walks(board);
        work += board.size();
        if !seen.insert((position.boxes.clone(), walks.first)) {
            continue;
        }
        if left < nodes[best].boxes.len() {
            best = at;
        }
        let (mut exits, mut parks) = (Vec::new(), Vec::new());
        for &from in
            position.boxes.iter().filter(|&&from| board.next[from].iter().any(|&next| walks.reach(next)))
        {
            position.blocked[from] = false;
            floor.survey(board, &position.blocked);
            position.blocked[from] = true;
            floor.carry(board, mode.reversed(), &[from], |square| walks.reach(square), &live);
            work += board.size();
            let player = |dest: &Destination| board.next[dest.square][dest.side];
            match floor.destinations.iter().find(|dest| is_exit[dest.square]) {
                Some(dest) => {
                    let pushes = i32::from(dest.pushes);
                    exits.push((
                        (0, floor.areas(), if leaving == Leaving::Nearest { pushes } else { -pushes }),
                        from,
                        None,
                        player(dest),
                    ));
                }
                None => parks.extend(floor.destinations.iter().filter(|dest| dest.pushes > 0).map(|dest| {
                    let rank = (
                        1 + nodes[at].parked,
                        floor.areas_with(board, dest.square),
                        i32::from(is_target[dest.square]) * 100 - i32::from(dest.pushes),
                    );
                    (rank, from, Some(dest.square), player(dest))
                })),
            }
        }
        for ((parked, areas, order), from, to, player) in if exits.is_empty() { parks } else { exits } {
            let mut boxes: Vec<_> =
                position.boxes.iter().copied().filter(|&square| square != from).chain(to).collect();
            boxes.sort_unstable();
            let on_targets = boxes.iter().filter(|&&square| is_target[square]).count();
            let rank = (parked + areas, on_targets, order);
            queues.entry(boxes.len()).or_default().push(Reverse((rank, nodes.len())));
            work += boxes.len();
            nodes.push(Node { boxes, player, parent: Some(at), parked });
        }
        if budget.is_spent() {
            return None;
        }
    }
    let mut stages: Vec<Vec<Square>> = Vec::new();
    for node in std::iter::successors(Some(&nodes[best]), |node| Some(&nodes[node.parent?])) {
        // Boxes that never left are taken to come in any order.
        let before = stages.last().cloned().unwrap_or_default();
        let mut stage: Vec<_> = before.iter().copied().filter(|square| node.boxes.contains(square)).collect();
        for &square in node.boxes.iter().filter(|square| !before.contains(square)) {
            stage.insert(0, square);
            stages.push(stage.clone());
        }
    }
    Some(stages)
}
