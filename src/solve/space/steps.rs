//! The steps that are worth trying in a position.

use crate::game::Step;
use crate::level::moves::Input;
use crate::rules::traits::CONTROLLED;
use crate::rules::{Drives, Engine, Hook, HookKind};
use crate::world::{Cell, Dir, Pos, Tag, ThingId};

/// Fills `steps` with every input but notes that the rules could act on, in an order that depends only on the position.
/// `selected` is used where the selection makes no difference.
pub fn list(engine: &Engine, reads_selection: bool, selected: Option<u32>, steps: &mut Vec<Step>) {
    let (world, book) = (engine.world(), engine.book());
    steps.clear();
    let Some(selection) = book.selection.filter(|it| reads_selection || it.drives != Drives::All) else {
        return add_steps(engine, selected, steps);
    };
    let is_alone =
        engine.book().is_plain() && world.tagged(CONTROLLED).all(|id| world[id].kind == selection.kind);
    if selection.drives != Drives::Selected || !is_alone {
        add_steps(engine, None, steps);
    }
    let place = |(number, &id): (u32, &ThingId)| Some((world[id].cell?, number, world[id].body));
    let mut present: Vec<_> = (0..).zip(engine.pieces()).filter_map(place).collect();
    present.sort_unstable();
    let mut bodies = Vec::new();
    for (_, number, body) in present {
        // Which part is selected shows only to a hook that parts the body and then asks.
        if reads_selection || body.is_none() {
            add_steps(engine, Some(number), steps);
        } else if !bodies.contains(&body) {
            bodies.push(body);
            let lowest = engine.pieces().iter().position(|&id| world[id].body == body);
            add_steps(engine, lowest.map(|number| number as u32), steps);
        }
    }
}

/// Adds the inputs for one selection.
fn add_steps(engine: &Engine, selected: Option<u32>, steps: &mut Vec<Step>) {
    let (world, book) = (engine.world(), engine.book());
    let (hooks, grid) = (&book.hooks, &world.grid);
    let is_tried = |hook: &Hook| !hook.input.is_note;
    let mut add = |input| steps.push(Step { selected, input });
    for dir in Dir::ALL {
        add(Input::Go(dir));
    }
    // `rest` hooks run even after an input that no hook handles, so that is a way to wait.
    // In PuzzleScript's order so is the action key, which runs the `after` hooks and tries the objectives.
    let style = book.patterns.style;
    let can_wait = book.patterns.can_wait() || style.is_puzzlescript && !style.has_no_action_key;
    if hooks.of(HookKind::Action).iter().any(is_tried) || hooks.has(HookKind::Rest) || can_wait {
        add(Input::Action);
    }
    if book.tick.is_some() {
        add(Input::Tick);
    }
    for action in book.actions.iter().filter(|action| action.hooks.iter().any(is_tried)) {
        add(Input::Named(action.name));
    }
    // Derived traits are not known yet, so with any of those every cell may have a hook.
    let admits = |hook: &Hook, off: Cell, onto: Cell| {
        let (off, onto) = (world.tags_at(off), world.tags_at(onto));
        hooks.has(HookKind::Derive)
            || onto.has(Tag::FLOOR) && hook.onto.admits_cell(onto) && hook.off.admits_cell(off)
    };
    let has_hook =
        |kind, off, onto| hooks.of(kind).iter().any(|hook| is_tried(hook) && admits(hook, off, onto));
    let at = |cell| {
        let Pos { x, y } = grid.pos(cell);
        (x as u16, y as u16)
    };
    let [has_click, has_right_click, has_drag] = [HookKind::Click, HookKind::RightClick, HookKind::Drag]
        .map(|kind| hooks.of(kind).iter().any(is_tried));
    if has_click || has_right_click || has_drag {
        for cell in grid.cells() {
            let (x, y) = at(cell);
            if has_click && has_hook(HookKind::Click, cell, cell) {
                add(Input::Click { x, y });
            }
            if has_right_click && has_hook(HookKind::RightClick, cell, cell) {
                add(Input::RightClick { x, y });
            }
            for dir in Dir::ALL {
                let next = || grid.cell(grid.pos(cell).next(dir));
                if has_drag && next().is_some_and(|next| has_hook(HookKind::Drag, cell, next)) {
                    add(Input::Drag { x, y, dir });
                }
            }
        }
    }
    for hook in hooks.of(HookKind::Choose).iter().filter(|hook| is_tried(hook)) {
        let Some(choice) = hook.input.choice else { continue };
        for (x, y) in grid.cells().filter(|&cell| admits(hook, cell, cell)).map(at) {
            add(Input::Choose { x, y, choice });
        }
    }
    if (hooks.has(HookKind::Action) || book.patterns.are_used()) && hooks.has(HookKind::Rest) {
        let clicks = hooks.of(HookKind::Click);
        let unhandled = grid.cells().find(|&cell| !clicks.iter().any(|hook| admits(hook, cell, cell)));
        let (x, y) = unhandled.map_or((grid.width() as u16, 0), at);
        add(Input::Click { x, y });
    }
}
