//! A beat's moves in words, with the reason for each that fails.

use super::plan::{Failure, Plan};
use crate::rules::host::Host;
use crate::rules::model::Move;
use crate::rules::model::trace::{Happening, Note};
use crate::rules::query::Query;
use crate::world::Tag;

/// Adds a beat's moves to the trace, before they are made.
pub fn note_moves(host: &Host, plan: &Plan) {
    let world = host.world.borrow();
    for Move { thing, from, to, start, dir, cause, .. } in plan.succeeded() {
        let (from, to) = (world.grid.pos(from), world.grid.pos(to.unwrap_or(from)));
        let verb = ["goes", "slides", "is pushed", "is taken", "jumps", "swings"][cause as usize];
        let text = || format!("{} {verb} {} to {to}", world.name(thing), dir.name());
        host.recorder.note(|| Note {
            what: Happening::Moved { thing, from, to, start, dir },
            text: text(),
            origin: None,
        });
    }
    for (step, failure) in plan.failed() {
        let Move { thing, start: dir, .. } = step;
        let text =
            || format!("{} cannot go {}: {}", world.name(thing), dir.name(), reason(host, &step, failure));
        host.recorder.note(|| Note { what: Happening::Blocked { thing, dir }, text: text(), origin: None });
    }
}

fn reason(host: &Host, step: &Move, failure: Failure) -> String {
    let world = host.world.borrow();
    match failure {
        Failure::Torn => "its body would be torn apart".to_owned(),
        Failure::Nowhere => match step.jump.or(world.grid.step(step.from, step.start)) {
            None if world.grid.cell(world.grid.pos(step.from).next(step.start)).is_some() => {
                "a thin wall is there"
            }
            Some(next) if host.book().open_rim || !world.tags_at(next).has(Tag::OUTSIDE) => {
                "a `step` hook bars the way"
            }
            _ => "the map ends there",
        }
        .to_owned(),
        Failure::Vetoed => "a `try` hook vetoed it".to_owned(),
        Failure::Obstructed => match Query::new(host).obstacle(step) {
            Some(by) => format!("{} is there", world.name(by)),
            None => "that cell is solid".to_owned(),
        },
        Failure::Needs(other, dir) => format!("it needs {} to go {}", world.name(other), dir.name()),
        Failure::TwoWays => "it is to go another way too".to_owned(),
        Failure::HeadOn(other) => format!("{} comes the other way", world.name(other)),
        Failure::Contested(other) => format!("{} wants the same cell", world.name(other)),
    }
}
