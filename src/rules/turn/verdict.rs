//! Whether a level is won or lost.

use crate::level::Claim;
use crate::problem::Problem;
use crate::rules::host::Host;
use crate::rules::model::{Condition, HookKind, Status};
use crate::world::{ThingId, Value};

/// Counts the turn's avoided events, once it is known to be a move, and returns the status with that in mind.
#[inline]
pub fn count_avoided_events(host: &Host, status: Status) -> Status {
    let raised = host.pending.borrow().avoided_events;
    let Some(avoided) = host.book().avoided.as_ref().filter(|_| raised > 0) else { return status };
    let mut world = host.world.borrow_mut();
    let earlier = if let Some(&Value::Int(count)) = world[ThingId::LEVEL].fields.get(Claim::COUNTER) {
        count
    } else {
        0
    };
    let count = earlier + i64::from(raised);
    if count >= avoided.limit.into() {
        return Status::Lost("the claim is met".to_owned());
    }
    world.set(ThingId::LEVEL, Claim::COUNTER, Some(Value::Int(count)));
    status
}

/// The status once all is still. A loss beats a win.
pub fn judge(host: &Host) -> Result<Status, Problem> {
    host.derive()?;
    let verdict = host.pending.borrow().verdict.clone();
    if matches!(verdict, Status::Lost(_)) {
        return Ok(verdict);
    }
    for hook in host.book().hooks.of(HookKind::Lose) {
        if let Some(reason) = host.ask(&hook.callback, |function| function.reason_to_lose())? {
            return Ok(Status::Lost(reason));
        }
    }
    Ok(if verdict == Status::Playing && objectives_hold(host)? { Status::Won(None) } else { verdict })
}

#[inline(always)]
pub fn objectives_hold(host: &Host) -> Result<bool, Problem> {
    let objectives = &host.book().objectives;
    for (index, objective) in objectives.iter().enumerate() {
        let holds = match &objective.condition {
            Condition::Cover { .. } => host.quotas.borrow().is_met(index, &host.world.borrow()),
            Condition::Clear(tags) => tags.iter().all(|tag| host.world.borrow().count(tag) == 0),
            Condition::Overlap(overlap) => overlap.holds(&host.world.borrow()),
            Condition::Test(test) => host.ask(test, |function| function.test(&[]))?,
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(!objectives.is_empty())
}
