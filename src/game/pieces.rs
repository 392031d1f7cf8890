//! The pieces as a player knows them: by label and by place.

use super::{Game, Step, route};
use crate::controls::{ModAction, ModControls};
use crate::level::moves::{Choice, Input};
use crate::rules::traits::{CONTROLLED, PUSHABLE, SLIDES, SOLID};
use crate::rules::{DragGesture, Drives, HookKind};
use crate::world::{Dir, Pos};

/// A move that has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedMove {
    pub input: Input,
    pub movers: Movers,
}

/// The pieces that a move was meant for, by label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Movers {
    All,
    Only(String),
    AllBut(String),
}

/// A move that is yet to be made, in terms of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    pub made: PlayedMove,
    /// The cell to click or to drag from, or the cells of the things that the move is meant for.
    pub cells: Vec<Pos>,
    /// The selection has to change first.
    pub needs_selecting: bool,
    /// Where the piece to select is.
    pub pick: Option<Pos>,
}

/// Answers questions about a game's pieces and the inputs that move them.
#[derive(Clone, Copy)]
pub struct Pieces<'a>(pub(super) &'a Game);

impl<'a> Pieces<'a> {
    /// Whether it matters which piece is selected.
    pub fn has_selection(self) -> bool {
        self.drives() != Drives::All
            && self.0.engine.pieces().iter().any(|&id| self.0.engine.world().is_present(id))
    }

    /// Whether there are pushes to count.
    pub fn has_pushes(self) -> bool {
        self.0.pushes() > 0 || self.0.engine.world().tagged(PUSHABLE).next().is_some()
    }

    /// Whether directions tilt the board or drive several things, so that clicks cannot stand in for them.
    pub fn needs_directions(self) -> bool {
        let world = self.0.engine.world();
        world.count(CONTROLLED) > 1 || world.tagged(CONTROLLED).any(|id| world[id].tags.has(SLIDES))
    }

    /// Whether a direction moves something, or a mod answers it.
    pub fn has_directions(self) -> bool {
        self.0.engine.world().count(CONTROLLED) > 0 || self.0.engine.book().hooks.has(HookKind::Input)
    }

    /// Whether a mod answers the action key.
    pub fn has_action(self) -> bool {
        let book = self.0.engine.book();
        let waits = book.patterns.style.is_puzzlescript && book.patterns.can_wait();
        book.hooks.has(HookKind::Action) || book.patterns.uses_action_key || waits
    }

    /// Whether a mod answers clicks.
    pub fn has_clicks(self) -> bool {
        self.0.engine.book().hooks.has(HookKind::Click) || self.has_values(false)
    }

    pub fn has_right_clicks(self) -> bool {
        self.0.engine.book().hooks.has(HookKind::RightClick) || self.has_values(true)
    }

    /// Whether a mod offers values for cells, as notes or else as moves.
    fn has_values(self, as_notes: bool) -> bool {
        self.0.engine.book().hooks.of(HookKind::Choose).iter().any(|hook| hook.input.is_note == as_notes)
    }

    /// The values that the mods offer for a cell, as notes or else as moves.
    pub fn values_at(self, pos: Pos, as_notes: bool) -> Vec<Choice> {
        let (world, mut values) = (self.0.engine.world(), Vec::new());
        let Some(cell) = world.grid.cell(pos) else { return values };
        for hook in self.0.engine.book().hooks.of(HookKind::Choose) {
            if hook.input.is_note == as_notes && hook.onto.admits_cell(world.tags_at(cell)) {
                let new = hook.input.choice.filter(|choice| !values.contains(choice));
                values.extend(new);
            }
        }
        values
    }

    pub fn has_drags(self) -> bool {
        self.0.engine.book().hooks.has(HookKind::Drag)
    }

    /// Whether a mod answers any input that is made on a cell, for which the keyboard needs its cursor.
    pub fn needs_cursor(self) -> bool {
        self.has_clicks() || self.has_right_clicks() || self.has_drags()
    }

    /// The gesture of the first hook that would run for a drag out of a cell.
    pub(crate) fn drag_gesture_from(self, pos: Pos) -> Option<DragGesture> {
        let (world, hooks) = (self.0.engine.world(), self.0.engine.book().hooks.of(HookKind::Drag));
        let tags = world.tags_at(world.grid.cell(pos)?);
        hooks.iter().find(|hook| hook.off.admits_cell(tags)).map(|hook| hook.input.gesture)
    }

    /// Whether there is something solid in a cell.
    pub(crate) fn has_obstacle(self, pos: Pos) -> bool {
        let world = self.0.engine.world();
        world.grid.cell(pos).is_some_and(|cell| world.tags_at(cell).has(SOLID))
    }

    /// Whether a hook would run for a drag out of a cell.
    pub fn has_drag_from(self, pos: Pos) -> bool {
        self.drag_gesture_from(pos).is_some()
    }

    /// What the mods ask of the keyboard.
    pub fn controls(self) -> ModControls {
        let actions = self.0.engine.book().actions.iter().map(|action| ModAction {
            name: action.name.to_string(),
            label: action.label.clone(),
            key: action.key.clone(),
        });
        ModControls { actions: actions.collect(), has_selection: self.drives() != Drives::All }
    }

    /// The input of the action at a place among those of `controls`.
    pub fn named(self, index: usize) -> Option<Input> {
        Some(Input::Named(self.0.engine.book().actions.get(index)?.name))
    }

    /// Where the player's attention is: on the selected piece, or else on the first thing that obeys the keys.
    pub fn focus(self) -> Option<Pos> {
        let world = self.0.engine.world();
        let selected =
            self.0.selected.and_then(|number| self.0.engine.pieces().get(number as usize).copied());
        let cell = selected.into_iter().chain(world.tagged(CONTROLLED)).find_map(|id| world[id].cell);
        Some(world.grid.pos(cell?))
    }

    /// Where the player is, if exactly one thing obeys the keys.
    pub fn walker(self) -> Option<Pos> {
        let world = self.0.engine.world();
        Some(world.grid.pos(world[route::walker(&world)?].cell?))
    }

    /// Whether there is something pushable in a cell.
    pub fn has_box(self, pos: Pos) -> bool {
        let world = self.0.engine.world();
        world.grid.cell(pos).is_some_and(|cell| world.find(cell, &PUSHABLE.into()).is_some())
    }

    /// The direction to a cell from the nearest movable piece in its row or column. `None` if that is ambiguous.
    pub fn direction_to(self, to: Pos) -> Option<Dir> {
        let movers = self.preview(Step { input: Input::Go(Dir::Up), selected: self.0.selected }).cells;
        let offsets = movers.iter().map(|from| (to.x - from.x, to.y - from.y));
        let in_line = offsets.filter(|&(dx, dy)| dx == 0 || dy == 0);
        let distance = |(dx, dy): (i32, i32)| (dx + dy).abs();
        let least = in_line.clone().map(distance).min()?;
        let mut nearest = in_line.filter(|&offset| distance(offset) == least);
        let (Some((dx, dy)), None) = (nearest.next(), nearest.next()) else { return None };
        Dir::ALL.into_iter().find(|dir| dir.delta() == (dx.signum(), dy.signum()))
    }

    /// What a click on a cell of the board means.
    pub fn click(self, pos: Pos) -> Input {
        match self.piece_at(pos) {
            Some(number) => self.pick(number),
            None => Input::Click { x: pos.x as u16, y: pos.y as u16 },
        }
    }

    /// The input that makes the piece in a cell the one that moves, where one piece moves at a time.
    pub fn pick_mover_at(self, pos: Pos) -> Option<Input> {
        let number = self.piece_at(pos)?;
        (self.drives() == Drives::Selected).then_some(Input::Select(number))
    }

    /// The input that selects the piece in a cell, if it moves a cell at a time and so can follow the pointer.
    pub fn pick_stepper_at(self, pos: Pos) -> Option<Input> {
        let id = *self.0.engine.pieces().get(self.piece_at(pos)? as usize)?;
        let tags = self.0.engine.world()[id].tags.clone();
        if tags.has(CONTROLLED) && !tags.has(SLIDES) { self.pick_mover_at(pos) } else { None }
    }

    /// The input that selects the piece whose label is `key`, if there is one.
    pub fn pick_labelled(self, key: char) -> Option<Input> {
        let key = key.to_uppercase().to_string();
        let number = self.choices().into_iter().find(|&number| self.label(number).to_uppercase() == key)?;
        Some(self.pick(number))
    }

    pub fn pick_next(self) -> Option<Input> {
        self.pick_after_selected(self.choices().into_iter(), |number, selected| number > selected)
    }

    pub fn pick_previous(self) -> Option<Input> {
        self.pick_after_selected(self.choices().into_iter().rev(), |number, selected| number < selected)
    }

    /// The last moves and free inputs of the present attempt, oldest first.
    pub fn last_moves(self, most: usize) -> Vec<PlayedMove> {
        let entries = self.0.history.last(most.min(self.0.steps()));
        entries.map(|entry| PlayedMove { input: entry.input, movers: self.movers(entry.selected) }).collect()
    }

    pub fn preview(self, step: Step) -> Preview {
        let (world, movers) = (self.0.engine.world(), self.movers(step.selected));
        let chosen = step.selected.and_then(|number| self.0.engine.pieces().get(number as usize).copied());
        let place = |id| Some(world.grid.pos(world[id].cell?));
        let cells = match (step.input, &movers) {
            (
                Input::Click { x, y }
                | Input::RightClick { x, y }
                | Input::Drag { x, y, .. }
                | Input::Choose { x, y, .. },
                _,
            ) => {
                vec![Pos::new(x.into(), y.into())]
            }
            (_, Movers::Only(_)) => {
                chosen.into_iter().flat_map(|id| world.parts(id)).filter_map(place).collect()
            }
            (_, Movers::AllBut(_)) => world
                .tagged(CONTROLLED)
                .filter(|&id| !chosen.is_some_and(|chosen| world.are_one(chosen, id)))
                .filter_map(place)
                .collect(),
            (_, Movers::All) => world.tagged(CONTROLLED).filter_map(place).collect(),
        };
        let needs_selecting = self.has_selection() && step.selected != self.0.selected;
        let pick = if needs_selecting { chosen.and_then(place) } else { None };
        Preview { made: PlayedMove { input: step.input, movers }, cells, needs_selecting, pick }
    }

    fn movers(self, selected: Option<u32>) -> Movers {
        match (self.drives(), selected) {
            (Drives::Selected, Some(number)) => Movers::Only(self.label(number)),
            (Drives::Others, Some(number)) => Movers::AllBut(self.label(number)),
            _ => Movers::All,
        }
    }

    fn drives(self) -> Drives {
        self.0.engine.book().selection.map_or(Drives::All, |selection| selection.drives)
    }

    /// The number of each piece or body that is worth selecting, in order.
    fn choices(self) -> Vec<u32> {
        if self.drives() == Drives::All {
            return Vec::new();
        }
        let mut numbers: Vec<_> = self.0.engine.piece_numbers().into_values().collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The number of the piece in a cell.
    fn piece_at(self, pos: Pos) -> Option<u32> {
        if self.drives() == Drives::All {
            return None;
        }
        let (world, numbers) = (self.0.engine.world(), self.0.engine.piece_numbers());
        let cell = world.grid.cell(pos)?;
        world.things_at(cell).filter_map(|id| numbers.get(&id).copied()).min()
    }

    fn label(self, number: u32) -> String {
        let world = self.0.engine.world();
        let label = self.0.engine.pieces().get(number as usize).and_then(|&id| world[id].fields.get("label"));
        label.map_or_else(|| (number + 1).to_string(), ToString::to_string)
    }

    /// The input that selects a piece. If the selected piece is the one that stays, picking it again lets all move.
    fn pick(self, number: u32) -> Input {
        let clears = self.drives() == Drives::Others && self.0.selected == Some(number);
        if clears { Input::Deselect } else { Input::Select(number) }
    }

    fn pick_after_selected(
        self,
        mut choices: impl Iterator<Item = u32> + Clone,
        follows: fn(u32, u32) -> bool,
    ) -> Option<Input> {
        let first = choices.clone().next()?;
        Some(match choices.find(|&number| self.0.selected.is_none_or(|selected| follows(number, selected))) {
            Some(number) => Input::Select(number),
            None if self.drives() == Drives::Others => Input::Deselect,
            None => Input::Select(first),
        })
    }
}
