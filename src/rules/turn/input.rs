//! What an input sets going.

use crate::level::moves::Input;
use crate::problem::Problem;
use crate::rules::host::{Host, Phase};
use crate::rules::model::traits::CONTROLLED;
use crate::rules::model::{Cause, Drives, Handle, Hook, HookKind, MoveRequest, Selection};
use crate::world::{Cell, Dir, Pos, Tag, Tags, ThingId, World};

/// Passes an input to the controlled things and the hooks. Returns whether it is free: only free hooks acted.
#[inline]
pub fn interpret(host: &Host, input: Input) -> Result<bool, Problem> {
    let book = host.book();
    // The filters see a cell as it was before any hook ran.
    let on_map = |pos: Pos| {
        let world = host.world.borrow();
        let cell = world.grid.cell(pos)?;
        Some((cell, world.tags_at(cell).to_set())).filter(|(_, tags)| !tags.has(Tag::OUTSIDE))
    };
    let at = |x: u16, y: u16| Pos::new(x.into(), y.into());
    let click = |kind, clicked: Option<(Cell, Tags)>| {
        let Some((cell, tags)) = clicked else { return Ok(false) };
        run_hooks(
            host,
            book.hooks.of(kind).iter().filter(|hook| hook.onto.admits(&tags)),
            &[Handle::Cell(cell)],
        )
    };
    match input {
        Input::Go(dir) => {
            let drives = drive(host, dir);
            Ok(run_hooks(host, book.hooks.of(HookKind::Input), &[Handle::Dir(dir)])? && !drives)
        }
        Input::Click { x, y } => click(HookKind::Click, on_map(at(x, y))),
        Input::RightClick { x, y } => click(HookKind::RightClick, on_map(at(x, y))),
        Input::Drag { x, y, dir } => {
            let Some(((from, off), (_, onto))) = on_map(at(x, y)).zip(on_map(at(x, y).next(dir))) else {
                return Ok(false);
            };
            let hooks = book.hooks.of(HookKind::Drag).iter();
            let hooks = hooks.filter(|hook| hook.off.admits(&off) && hook.onto.admits(&onto));
            run_hooks(host, hooks, &[Handle::Cell(from), Handle::Dir(dir)])
        }
        Input::Choose { x, y, choice } => {
            let Some((cell, tags)) = on_map(at(x, y)) else { return Ok(false) };
            let hooks = book.hooks.of(HookKind::Choose).iter();
            let hooks = hooks.filter(|hook| hook.input.choice == Some(choice) && hook.onto.admits(&tags));
            run_hooks(host, hooks, &[Handle::Cell(cell)])
        }
        Input::Named(name) => run_hooks(
            host,
            book.actions.iter().filter(|action| action.name == name).flat_map(|action| &action.hooks),
            &[],
        ),
        Input::Tick => {
            host.pending.borrow_mut().passed = true;
            run_hooks(host, book.hooks.of(HookKind::Tick), &[])
        }
        _ => run_hooks(host, book.hooks.of(HookKind::Action), &[]),
    }
}

/// Runs some hooks, and says whether free ones acted and no others did.
#[inline]
fn run_hooks<'a>(
    host: &Host,
    hooks: impl IntoIterator<Item = &'a Hook>,
    arguments: &[Handle],
) -> Result<bool, Problem> {
    let mut is_free = None;
    for hook in hooks {
        if host.run(&hook.callback, Phase::Acting, arguments)? {
            is_free = Some(hook.input.is_free && is_free != Some(false));
        }
    }
    Ok(is_free == Some(true) && !host.pending.borrow().passed)
}

/// The things that obey a direction key.
#[inline]
pub fn obeying(host: &Host, world: &World) -> impl Iterator<Item = ThingId> {
    let (selection, selected) = (host.book().selection, host.selected.get());
    world.tagged(CONTROLLED).filter(move |&thing| match selection {
        Some(Selection { kind, drives }) if kind == world[thing].kind && drives != Drives::All => {
            selected.is_some_and(|selected| world.are_one(selected, thing)) == (drives == Drives::Selected)
        }
        _ => true,
    })
}

/// Makes the things that obey a direction key go, and says whether there are any.
fn drive(host: &Host, dir: Dir) -> bool {
    let (world, mut pending) = (host.world.borrow(), host.pending.borrow_mut());
    let mut go = |thing| pending.requests.push(MoveRequest::new(thing, dir, Cause::Go));
    match world.only(CONTROLLED).filter(|_| host.book().selection.is_none()) {
        Some(thing) => go(thing),
        None => obeying(host, &world).for_each(go),
    }
    !pending.requests.is_empty()
}
