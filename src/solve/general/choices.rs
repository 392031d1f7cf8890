//! The inputs that are worth trying in a position.

use crate::level::moves::Input;
use crate::rules::traits::CONTROLLED;
use crate::rules::{Drives, Engine, HookKind};
use crate::world::{Cell, Dir, Pos, Tag, ThingId};

/// An input, with the piece that is selected for it.
pub type Choice = (Option<u32>, Input);

/// Every input that the rules could act on, in an order that depends only on the position.
/// `selected` holds where the selection makes no difference.
pub fn list(engine: &Engine, reads_selection: bool, selected: Option<u32>, choices: &mut Vec<Choice>) {
    let (world, book) = (engine.world(), engine.book());
    choices.clear();
    let Some(selection) = book.selection.filter(|it| reads_selection || it.drives != Drives::All) else {
        return offer(engine, selected, choices);
    };
    let is_alone =
        engine.book().is_plain() && world.tagged(CONTROLLED).all(|id| world[id].kind == selection.kind);
    if selection.drives != Drives::Selected || !is_alone {
        offer(engine, None, choices);
    }
    let place = |(number, &id): (u32, &ThingId)| Some((world[id].cell?, number, world[id].body));
    let mut present: Vec<_> = (0..).zip(engine.pieces()).filter_map(place).collect();
    present.sort_unstable();
    let mut bodies = Vec::new();
    for (_, number, body) in present {
        // Which part is selected shows only to a hook that parts the body and then asks.
        match body.filter(|_| !reads_selection) {
            None => offer(engine, Some(number), choices),
            Some(body) if bodies.contains(&body) => {}
            Some(body) => {
                bodies.push(body);
                let lowest = engine.pieces().iter().position(|&id| world[id].body == Some(body));
                offer(engine, lowest.map(|number| number as u32), choices);
            }
        }
    }
}

/// Adds the inputs for one selection.
fn offer(engine: &Engine, selected: Option<u32>, choices: &mut Vec<Choice>) {
    let (world, book) = (engine.world(), engine.book());
    let (hooks, grid) = (&book.hooks, &world.grid);
    let mut add = |input| choices.push((selected, input));
    Dir::ALL.map(Input::Go).into_iter().for_each(&mut add);
    // `rest` hooks run even after an input that nothing hears, so that is a way to wait.
    if hooks.has(HookKind::Action) || hooks.has(HookKind::Rest) {
        add(Input::Action);
    }
    book.actions.iter().for_each(|action| add(Input::Named(action.name)));
    // Derived traits are not known yet, so with any of those every cell may be heard.
    let is_heard = |kind, off: Cell, onto: Cell| {
        let (off, onto) = (world.tags_at(off), world.tags_at(onto));
        hooks.of(kind).iter().any(|hook| {
            hooks.has(HookKind::Derive)
                || onto.has(Tag::FLOOR) && hook.onto.admits(onto) && hook.off.admits(off)
        })
    };
    let at = |cell| {
        let Pos { x, y } = grid.pos(cell);
        (x as u16, y as u16)
    };
    let [has_click, has_right_click, has_drag] =
        [HookKind::Click, HookKind::RightClick, HookKind::Drag].map(|kind| hooks.has(kind));
    if has_click || has_right_click || has_drag {
        for cell in grid.cells() {
            if has_click && is_heard(HookKind::Click, cell, cell) {
                let (x, y) = at(cell);
                add(Input::Click { x, y });
            }
            if has_right_click && is_heard(HookKind::RightClick, cell, cell) {
                let (x, y) = at(cell);
                add(Input::RightClick { x, y });
            }
            for dir in Dir::ALL.into_iter().filter(|_| has_drag) {
                let (next, (x, y)) = (grid.cell(grid.pos(cell).next(dir)), at(cell));
                if next.is_some_and(|next| is_heard(HookKind::Drag, cell, next)) {
                    add(Input::Drag { x, y, dir });
                }
            }
        }
    }
    if hooks.has(HookKind::Action) && hooks.has(HookKind::Rest) {
        let unheard = grid.cells().find(|&cell| !is_heard(HookKind::Click, cell, cell));
        let (x, y) = unheard.map_or((grid.width() as u16, 0), at);
        add(Input::Click { x, y });
    }
}
