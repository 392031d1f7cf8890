//! What is wrong with the level, and what the solver has found.

use super::super::draft::Draft;
use super::super::form::Entry;
use super::super::review::Review;
use super::super::scrubber::Scrubber;
use super::intent;
use crate::app::model::Model;
use crate::app::workspace::Unsaved;
use crate::controls::{Action, Editing, Marking, Seek};
use crate::game::{Game, Status};
use crate::language::t;
use crate::render::{Control, Label, Tone};

pub fn entries(draft: &Draft, review: &Review, model: &Model) -> Vec<Entry> {
    let mut entries = model.unsaved().map(unsaved).unwrap_or_default();
    if let Some(fault) = draft.sketch.fault.as_ref().or(model.playlist.problem()) {
        entries.push(Entry::new(t!("editor-fault"), Control::Heading));
        entries.push(Entry::text(fault.message(), Tone::Bad).note(fault.advice().unwrap_or_default()));
    } else {
        entries.extend(findings(review, model));
    }
    entries.extend(draft.sketch.warnings.iter().map(|warning| Entry::text(&**warning, Tone::Notable)));
    entries
}

fn unsaved(reason: Unsaved) -> Vec<Entry> {
    let why = match reason {
        Unsaved::Misfit => t!("editor-misfit"),
        Unsaved::Failed(problem) => t!("editor-unwritable", why = problem.message()),
    };
    let heading = Entry::new(t!("editor-unsaved"), Control::Heading);
    vec![
        heading,
        Entry::text(why, Tone::Bad),
        Entry::button(Editing::SaveCopy),
        Entry::button(Editing::Discard),
    ]
}

fn findings(review: &Review, model: &Model) -> Vec<Entry> {
    let verdict =
        |Label { text, tone, action }| action.into_iter().fold(Entry::text(text, tone), Entry::does);
    let switch = |marking, note: String| {
        let toggle = Editing::Toggle(marking);
        Entry::new(toggle.label(), Control::Switch(review.shows(marking)))
            .note(note)
            .does(Action::Editing(toggle))
    };
    let mut entries = vec![Entry::new(t!("editor-verdict"), Control::Heading)];
    let longer = t!("control-use", verb = t!("verb-press"), control = Editing::SEARCH_LONGER);
    entries.extend(model.advisor.badge().labels(&longer).into_iter().map(verdict));
    for (name, place) in review.needless() {
        let text = match place {
            Some(place) => t!("editor-needless-part", name = name, place = place),
            None => t!("editor-needless", name = name),
        };
        entries.push(Entry::text(text, Tone::Notable));
    }
    entries.push(switch(Marking::Solution, String::new()));
    entries.extend(review.shown_solution().and_then(scrubber).into_iter().flatten());
    entries.push(switch(Marking::OwnPlay, model.game().map(own_play).unwrap_or_default()));
    entries.push(switch(Marking::Unused, unused(review)));
    if model.is_won() || model.advisor.best().is_some() {
        let par = model.playlist.level().par.map(|par| t!("browser-par", par = par));
        entries.push(Entry::button(Editing::KeepSolution).note(par.unwrap_or_default()));
    }
    entries
}

fn scrubber(solution: &Scrubber) -> Option<[Entry; 3]> {
    let (walkthrough, position) = (solution.walkthrough()?, solution.position);
    let (end, marks) = (walkthrough.trails.len(), walkthrough.key_moments());
    let stepper = |label: String, now: usize, all: usize, seek| {
        Entry::new(label, Control::Stepper(format!("{now}/{all}"))).does(Action::Editing(Editing::Seek(seek)))
    };
    let happening = walkthrough.tallies.iter().filter(|tally| tally.steps.contains(&position));
    let happening: Vec<_> = happening.map(|tally| intent::label(&tally.counted)).collect();
    let (passed, all) = (marks.partition_point(|&step| step <= position), marks.len());
    Some([
        Entry::new("", Control::Timeline { position, end, marks }),
        stepper(t!("editor-step"), position, end, Seek::Step(1)),
        stepper(t!("editor-key-moment"), passed, all, Seek::KeyMoment(1)).note(happening.join(", ")),
    ])
}

fn own_play(game: &Game) -> String {
    match game.status() {
        Status::Won(_) => t!("editor-play-wins", moves = game.moves()),
        Status::Lost(_) => t!("editor-play-loses", moves = game.moves()),
        Status::Playing => t!("editor-play-open", moves = game.moves()),
    }
}

fn unused(review: &Review) -> String {
    match review.unused.as_ref().map(|task| &task.answer) {
        None => String::new(),
        Some(None) => t!("searching"),
        Some(Some(None)) => t!("editor-unused-unknown"),
        Some(Some(Some(unused))) => {
            t!("editor-unused", cells = unused.floor.len(), things = unused.things.len())
        }
    }
}
