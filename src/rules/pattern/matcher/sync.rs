//! Keeps the matcher's board and the world the same: loading cells from the world, and committing edits to it.

use super::board::{Board, Occupant};
use super::client::{Change, Client};
use crate::rules::pattern::program::{ON_MAP, Program};
use crate::world::{Cell, Dir, Reader, Tag, ThingId, World, bodies};

/// A board with all that is in the world.
pub fn load(program: &Program, client: &impl Client) -> Board {
    let world = &mut *client.world().borrow_mut();
    let grid = world.grid.clone();
    let has_thin_walls = grid.cells().any(|cell| Dir::ALL.iter().any(|&dir| grid.step(cell, dir).is_none()));
    let mut board = Board::empty(grid, has_thin_walls || client.is_rim_open(), program);
    for cell in world.grid.cells() {
        if client.is_rim_open() || !world.ground(cell).has(Tag::OUTSIDE) {
            board.planes.insert(ON_MAP, cell);
        }
    }
    for cell in (0..world.grid.size() as u32).map(Cell) {
        load_cell(&mut board, cell, world, program, client);
    }
    world.skip_changed_cells(Reader::Patterns);
    board
}

/// Follows what has changed in the world, and drops any edits that were not committed.
#[inline]
pub fn refresh(board: &mut Board, program: &Program, client: &impl Client) {
    let world = &mut *client.world().borrow_mut();
    match world.changed_cells(Reader::Patterns) {
        Some(cells) => cells.iter().for_each(|&cell| board.edited.add(cell)),
        None => (0..world.grid.size() as u32).for_each(|cell| board.edited.add(Cell(cell))),
    }
    world.skip_changed_cells(Reader::Patterns);
    board.removed.clear();
    while let Some(cell) = board.edited.pop() {
        load_cell(board, cell, world, program, client);
    }
}

/// Makes a cell's entries those of the world. A thing that is still there keeps its wish.
fn load_cell(board: &mut Board, cell: Cell, world: &World, program: &Program, client: &impl Client) {
    let mut loaded = 0;
    let mut load = |board: &mut Board, occupant: Occupant| {
        let layer = board.profiles[occupant.profile].layer;
        let found = board.at(cell)[loaded..].iter().position(|entry| entry.occupant.thing == occupant.thing);
        let at = found.map_or_else(|| board.add_vacant(cell, layer), |at| loaded + at);
        board.replace(cell, at, occupant);
        board.entries[cell.index()][at].layer = layer;
        board.entries[cell.index()].swap(loaded, at);
        loaded += 1;
    };
    let ground = board.profiles.of_ground(world.ground(cell), program);
    if board.profiles[ground].matters {
        load(board, Occupant::new(ground, None));
    }
    for id in world.things_at(cell) {
        let profile = board.profiles.of_thing(&world[id], program, &world.vocabulary);
        if board.profiles[profile].matters || client.moves_by_layers() {
            load(board, Occupant::new(profile, Some(id)));
        }
    }
    while board.at(cell).len() > loaded {
        board.replace(cell, board.at(cell).len() - 1, Occupant::NONE);
        board.entries[cell.index()].pop();
    }
}

/// Makes the edits in the world, which must not have changed since the board was refreshed.
#[inline]
pub fn commit(board: &mut Board, client: &impl Client) {
    if board.edited.cells.is_empty() {
        return;
    }
    let world = &mut *client.world().borrow_mut();
    for &cell in &board.edited.cells {
        for entry in &mut board.entries[cell.index()] {
            if let Some(thing) = entry.occupant.thing {
                bring(thing, cell, entry.occupant.step.take(), world, client);
            }
        }
    }
    while let Some(cell) = board.edited.pop() {
        while let Some((kind, at)) = first_new(board, cell) {
            let thing = find_removed(board, cell, kind, world, client).unwrap_or_else(|| {
                let step = board.at(cell)[at].occupant.step;
                let from = step.and_then(|dir| world.grid.step(cell, dir.back())).unwrap_or(cell);
                let thing = world.spawn(kind, from, client.fields_of(kind).clone());
                client.report_change(world, Change::Spawned { thing, at: from });
                bring(thing, cell, step, world, client);
                thing
            });
            let occupant = &mut board.entries[cell.index()][at].occupant;
            *occupant = Occupant::new(occupant.profile, Some(thing));
        }
    }
    while let Some(thing) = board.removed.pop() {
        if world[thing].cell.is_some_and(|cell| !has_entry(board, cell, thing)) {
            client.report_change(world, Change::Removed { thing });
            bodies::detach(world, thing);
            world.place(thing, None);
        }
    }
    world.skip_changed_cells(Reader::Patterns);
}

/// Puts a thing in a cell, to which it came by a last step or by rules alone.
#[inline]
fn bring(thing: ThingId, to: Cell, step: Option<Dir>, world: &mut World, client: &impl Client) {
    let Some(start) = world[thing].cell.filter(|&start| start != to || step.is_some()) else { return };
    let from = step.and_then(|dir| world.grid.step(to, dir.back())).unwrap_or(to);
    if from != start {
        client.report_change(world, Change::Carried { thing, from: start, to: from });
    }
    if let Some(dir) = step {
        client.report_change(world, Change::Stepped { thing, from, to, dir });
    }
    world.place(thing, Some(to));
}

/// The kind and index of the entry with the lowest kind whose thing is not in the world yet.
#[inline]
fn first_new(board: &Board, cell: Cell) -> Option<(Tag, usize)> {
    let new = board.at(cell).iter().enumerate().filter(|(_, entry)| entry.occupant.thing.is_none());
    new.filter_map(|(at, entry)| Some((board.profiles[entry.occupant.profile].kind?, at))).min()
}

/// A thing that one rule has removed from a cell, and that is just like the new one that another has put there.
fn find_removed(
    board: &Board,
    cell: Cell,
    kind: Tag,
    world: &World,
    client: &impl Client,
) -> Option<ThingId> {
    world.things_at(cell).find(|&id| {
        world[id].kind == kind && !has_entry(board, cell, id) && world[id].fields == *client.fields_of(kind)
    })
}

fn has_entry(board: &Board, cell: Cell, thing: ThingId) -> bool {
    board.at(cell).iter().any(|entry| entry.occupant.thing == Some(thing))
}
