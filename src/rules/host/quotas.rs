//! What each cover objective must reach on one level.

use crate::rules::model::{Condition, Objective};
use crate::world::{Cover, Savepoint, Tags, ThingId, Value, World};

/// The variable that is set while a level that started solved waits for its first push.
const WAITING: &str = "\0waiting";

/// The quota of each objective, by its index. Only covers have one.
#[derive(Debug, Default)]
pub struct Quotas(Vec<Option<Quota>>);

#[derive(Clone, Debug)]
struct Quota {
    /// The number under which the world tracks the cover.
    tracked: usize,
    needed: usize,
    /// The things whose first move ends the wait, if the level started with one.
    awaited: Option<Tags>,
}

impl Quotas {
    /// Computes the quotas from the things that are on the board now.
    pub fn new(objectives: &[Objective], world: &mut World) -> Self {
        let quota = |objective: &Objective| match &objective.condition {
            Condition::Cover { cover, .. } => Some(Quota {
                needed: coverable(cover, world),
                tracked: world.track(cover.clone()),
                awaited: None,
            }),
            _ => None,
        };
        Self(objectives.iter().map(quota).collect())
    }

    /// Counts in what the `start` hooks have added, by spawning things or through granted traits.
    pub fn raise(&mut self, objectives: &[Objective], world: &World) {
        for (objective, quota) in objectives.iter().zip(&mut self.0) {
            if let (Condition::Cover { cover, .. }, Some(quota)) = (&objective.condition, quota) {
                quota.needed = quota.needed.max(coverable(cover, world));
            }
        }
    }

    /// How many targets an objective needs covered.
    pub fn needed(&self, objective: usize) -> Option<usize> {
        Some(self.0[objective].as_ref()?.needed)
    }

    #[inline]
    pub fn is_met(&self, objective: usize, world: &World) -> bool {
        self.0.get(objective).and_then(Option::as_ref).is_some_and(|quota| {
            world.covered(quota.tracked) >= quota.needed
                && (quota.awaited.is_none() || !Self::is_waiting(world))
        })
    }

    /// Holds back the covers that are met before the first input and wait for a move.
    pub fn start_waiting(&mut self, objectives: &[Objective], world: &mut World) {
        for (objective, quota) in objectives.iter().zip(&mut self.0) {
            if let (Condition::Cover { waits_for, .. }, Some(quota)) = (&objective.condition, quota)
                && world.covered(quota.tracked) >= quota.needed
                && waits_for.iter().any(|tag| world.count(tag) > 0)
            {
                quota.awaited = Some(waits_for.clone());
                world.set(ThingId::LEVEL, WAITING, Some(Value::Bool(true)));
            }
        }
    }

    /// Ends the wait if an awaited thing has changed since a savepoint.
    #[inline(always)]
    pub fn stop_waiting(&self, since: Savepoint, world: &mut World) {
        for awaited in self.0.iter().filter_map(|quota| quota.as_ref()?.awaited.as_ref()) {
            if world.changed_since(since).any(|id| world[id].tags.meets(awaited)) {
                world.set(ThingId::LEVEL, WAITING, None);
            }
        }
    }

    pub fn is_waiting(world: &World) -> bool {
        world[ThingId::LEVEL].fields.get(WAITING).is_some()
    }
}

/// How many targets there are things for. With no things yet, they are to be spawned: all count.
fn coverable(cover: &Cover, world: &World) -> usize {
    let count = |tags: &Tags| world.tagged(tags).count();
    match (count(&cover.target), count(&cover.with)) {
        (targets, 0) => targets,
        (targets, things) => targets.min(things),
    }
}
