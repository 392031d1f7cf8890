//! Whether a level is won or lost.

use super::book::Condition;
use super::hooks::HookKind;
use super::host::{Host, Phase};
use super::lua::clipped;
use super::turn::Status;
use crate::problem::Problem;
use crate::world::{Cover, Savepoint, Tags, ThingId, Value, World};

/// The variable that is set while a level that started solved waits for its first push.
const WAITING: &str = "\0waiting";

/// What a cover objective must reach on this level.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    /// The number under which the world tracks the cover.
    tracked: usize,
    pub needed: usize,
    /// The things whose first move ends the wait, if the level started with one.
    awaited: Option<Tags>,
}

impl Host {
    /// Fixes what each cover must reach, from the things that are on the board now.
    pub fn set_quotas(&self) -> Result<(), Problem> {
        self.derive()?;
        let mut world = self.world.borrow_mut();
        let quotas = self.book().objectives.iter().map(|objective| match &objective.condition {
            Condition::Cover { cover, .. } => Some(Quota {
                needed: coverable(cover, &world),
                tracked: world.track(cover.clone()),
                awaited: None,
            }),
            Condition::Clear(_) | Condition::Test(_) => None,
        });
        *self.quotas.borrow_mut() = quotas.collect();
        drop(world);
        // A `derive` hook may have asked `solved()`, which only now has an answer.
        self.derive_afresh()
    }

    /// Holds back the covers that are met before the first input and wait for a move.
    pub fn start_waiting(&self) {
        let world = &mut *self.world.borrow_mut();
        for (objective, quota) in self.book().objectives.iter().zip(self.quotas.borrow_mut().iter_mut()) {
            if let (Condition::Cover { waits_for, .. }, Some(quota)) = (&objective.condition, quota)
                && world.covered(quota.tracked) >= quota.needed
                && waits_for.iter().any(|tag| world.count(tag) > 0)
            {
                quota.awaited = Some(*waits_for);
                world.set(ThingId::LEVEL, WAITING, Some(Value::Bool(true)));
            }
        }
    }

    /// Ends the wait if an awaited thing has changed since a mark.
    pub fn stop_waiting(&self, mark: Savepoint) {
        for awaited in self.quotas.borrow().iter().filter_map(|quota| quota.as_ref()?.awaited) {
            let world = &mut *self.world.borrow_mut();
            if world.changed_since(mark).any(|id| world[id].tags.meets(awaited)) {
                world.set(ThingId::LEVEL, WAITING, None);
            }
        }
    }

    /// The status once all is still. A loss beats a win.
    pub fn judge(&self) -> Result<Status, Problem> {
        self.derive()?;
        let verdict = self.pending.borrow().verdict.clone();
        if matches!(verdict, Status::Lost(_)) {
            return Ok(verdict);
        }
        for hook in self.book().hooks.of(HookKind::Lose) {
            match self.call(&hook.callback, Phase::Asking, ())? {
                mlua::Value::Nil | mlua::Value::Boolean(false) => {}
                mlua::Value::String(reason) => return Ok(Status::Lost(clipped(&reason.to_string_lossy()))),
                _ => {
                    return Err(self.problem(
                        hook.callback.place,
                        "a `lose` hook returns the reason as text, or nothing",
                    ));
                }
            }
        }
        Ok(if verdict == Status::Playing && self.objectives_hold()? { Status::Won(None) } else { verdict })
    }

    pub fn objectives_hold(&self) -> Result<bool, Problem> {
        let objectives = &self.book().objectives;
        for (index, objective) in objectives.iter().enumerate() {
            let holds = match &objective.condition {
                Condition::Cover { .. } => {
                    matches!(self.quotas.borrow().get(index), Some(&Some(quota)) if self.meets(quota))
                }
                Condition::Clear(tags) => tags.iter().all(|tag| self.world.borrow().count(tag) == 0),
                Condition::Test(test) => self.call(test, Phase::Asking, ())?,
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(!objectives.is_empty())
    }

    fn meets(&self, quota: Quota) -> bool {
        self.world.borrow().covered(quota.tracked) >= quota.needed
            && (quota.awaited.is_none() || !self.is_waiting())
    }

    pub fn is_waiting(&self) -> bool {
        self.world.borrow()[ThingId::LEVEL].fields.get(WAITING).is_some()
    }
}

/// How many targets there are things for. With no things yet, they are to be spawned: all count.
fn coverable(cover: &Cover, world: &World) -> usize {
    let count = |tags: Tags| world.tagged(tags).count();
    match (count(cover.target), count(cover.with)) {
        (targets, 0) => targets,
        (targets, things) => targets.min(things),
    }
}
