//! A history as text: `DONE|UNDONE|SELECTION` in the move notation, with `+` before an input that
//! shares its undo step with the one before.

use crate::game::{Entry, Log};
use crate::level::moves::{self, Input};

pub fn write(log: &Log) -> String {
    let selection = moves::write(log.selected.map(|number| (Input::Select(number), false)));
    [write_entries(&log.done), write_entries(&log.undone), selection].join("|")
}

pub fn read(text: &str) -> Option<Log> {
    let [done, undone, selection] = text.split('|').collect::<Vec<_>>().try_into().ok()?;
    let selected = match moves::parse(selection).ok()?[..] {
        [Input::Select(number)] => Some(number),
        _ => None,
    };
    Some(Log { done: read_entries(done)?, undone: read_entries(undone)?, selected })
}

fn write_entries(entries: &[Entry]) -> String {
    let (mut text, mut selected) = (String::new(), None);
    for run in entries.chunk_by(|_, next| !next.joined) {
        let mut inputs = Vec::new();
        for entry in run {
            if std::mem::replace(&mut selected, entry.selected) != entry.selected {
                inputs.push(entry.selected.map_or(Input::Deselect, Input::Select));
            }
            inputs.push(entry.input);
        }
        if run[0].joined {
            text.push('+');
        }
        text.push_str(&moves::write(inputs.into_iter().map(|input| (input, false))));
    }
    text
}

fn read_entries(text: &str) -> Option<Vec<Entry>> {
    let (mut entries, mut selected) = (Vec::new(), None);
    for (index, run) in text.split('+').enumerate() {
        let mut joined = index > 0;
        for input in moves::parse(run).ok()? {
            match input {
                Input::Select(number) => selected = Some(number),
                Input::Deselect => selected = None,
                Input::Undo | Input::Redo => return None,
                _ => entries.push(Entry { input, selected, joined: std::mem::take(&mut joined) }),
            }
        }
    }
    Some(entries)
}
