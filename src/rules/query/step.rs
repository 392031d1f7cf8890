//! Where a step leads, through the `step` hooks.

use super::Query;
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::model::{Detour, HookKind};
use crate::world::{Cell, Dir, Tag, Tags};

/// How often `step` hooks may send one step elsewhere before it counts as leading nowhere.
const MAX_DETOURS: usize = 64;

/// Where a step leads, and the direction there. `None` if it is blocked.
#[inline]
pub fn step(host: &Host, from: Cell, dir: Dir) -> Result<Option<(Cell, Dir)>, Problem> {
    let next = host.world.borrow().grid.step(from, dir);
    next.map_or(Ok(None), |next| arrive(host, next, dir))
}

/// Runs the `step` hooks for entering a cell. Returns the final cell and direction, or `None` if it is blocked.
#[inline]
pub fn arrive(host: &Host, cell: Cell, dir: Dir) -> Result<Option<(Cell, Dir)>, Problem> {
    let target =
        if host.book().hooks.has(HookKind::Step) { detour(host, cell, dir)? } else { Some((cell, dir)) };
    Ok(target.filter(|&(cell, _)| is_open(host, cell)))
}

/// Whether the rules let things be in a cell.
#[inline]
pub fn is_open(host: &Host, cell: Cell) -> bool {
    host.book().open_rim || !host.world.borrow().tags_at(cell).has(Tag::OUTSIDE)
}

fn detour(host: &Host, mut cell: Cell, mut dir: Dir) -> Result<Option<(Cell, Dir)>, Problem> {
    'arrive: for _ in 0..MAX_DETOURS {
        for hook in host.book().hooks.of(HookKind::Step) {
            Query::new(host).record(Some(cell), hook.onto.0.as_ref().map(Tags::mask).unwrap_or_default());
            if !hook.onto.admits_cell(host.world.borrow().tags_at(cell)) {
                continue;
            }
            match host.ask(&hook.callback, |function| function.detour(cell, dir))? {
                Detour::None => {}
                Detour::Barred => return Ok(None),
                Detour::To(to, facing) => {
                    (cell, dir) = (to, facing);
                    continue 'arrive;
                }
            }
        }
        return Ok(Some((cell, dir)));
    }
    Ok(None)
}
