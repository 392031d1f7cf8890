//! Moves and advice in words and signs.

use super::{Badge, Remark, Solvability, Tip};
use crate::controls::{Action, Keymap, Request};
use crate::game::{Move, Movers, Preview};
use crate::language::t;
use crate::level::moves::Input;
use crate::solve::Assumption;
use crate::world::Dir;

pub const ELLIPSIS: &str = "…";

pub fn arrow(dir: Dir) -> &'static str {
    ["↑", "→", "↓", "←"][dir as usize]
}

/// A move in the list of those made.
pub fn input(input: Input) -> String {
    match input {
        Input::Go(dir) => arrow(dir).into(),
        Input::Click { x, y } => format!("({x},{y})"),
        _ => "•".into(),
    }
}

/// A whole solution, with a space after each run of one move, and a label wherever other pieces take over.
pub fn moves_in_signs(moves: &[Move]) -> String {
    let (mut words, mut last) = (Vec::new(), &Movers::All);
    for run in moves.chunk_by(|a, b| a == b) {
        if std::mem::replace(&mut last, &run[0].movers) != &run[0].movers {
            words.extend((!words.is_empty()).then(|| " · ".to_owned()));
            words.push(format!("{}:", movers(last)));
        }
        words.push(input(run[0].input).repeat(run.len()));
    }
    words.join(" ")
}

pub fn movers(movers: &Movers) -> String {
    match movers {
        Movers::All => t!("movers-all"),
        Movers::Only(label) => label.clone(),
        Movers::AllBut(label) => t!("movers-but", label = label),
    }
}

pub fn verdict(badge: &Badge, keys: &Keymap) -> String {
    let verdict = solvability(badge.solvability, keys);
    match &badge.assumes[..] {
        [] => verdict,
        assumes => t!("badge-assumes", verdict = verdict, names = Assumption::list(assumes)),
    }
}

fn solvability(solvability: Solvability, keys: &Keymap) -> String {
    let longer = keys.name(Action::Ask(Request::SearchLonger));
    match solvability {
        Solvability::Searching => t!("searching"),
        Solvability::Shortening(moves) => t!("badge-shortening", moves = moves),
        Solvability::Within(moves) => t!("badge-within", moves = moves, key = longer),
        Solvability::Fewest(moves) => t!("badge-fewest", moves = moves),
        Solvability::Unsolvable => t!("badge-unsolvable"),
        Solvability::Unknown => t!("badge-unknown", key = longer),
    }
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Broken(line) => t!("remark-broken", line = *line),
        Remark::Beaten(moves) => t!("remark-beaten", moves = *moves),
        Remark::Failed(message) => t!("remark-failed", why = message),
    }
}

pub fn tip(tip: &Tip, keys: &Keymap) -> String {
    let key = |request| keys.name(Action::Ask(request));
    match tip {
        Tip::Searching => t!("searching"),
        Tip::NoneFound => t!("tip-none-found", key = key(Request::SearchLonger)),
        Tip::Hopeless => t!("tip-hopeless"),
        Tip::DeadEnd { has_dead_box, back } => {
            let cause = if *has_dead_box { t!("tip-stuck") } else { t!("tip-dead-end") };
            let (undo, rewind) = (keys.name(Action::Undo), key(Request::Rewind));
            match *back {
                Some(moves) => t!("tip-back", cause = cause, undo = undo, rewind = rewind, moves = moves),
                None => t!("tip-back-far", cause = cause, undo = undo, rewind = rewind),
            }
        }
        Tip::Hint(preview) => t!("tip-hint", deed = instruction(preview, keys)),
        Tip::Playing => t!("tip-playing", key = key(Request::Play)),
        Tip::Paused(preview) => {
            let [back, on] = [-1, 1].map(|steps| keys.name(Action::Step(steps)));
            t!(
                "tip-paused",
                deed = instruction(preview, keys),
                back = back,
                on = on,
                key = key(Request::Play)
            )
        }
    }
}

fn instruction(preview: &Preview, keys: &Keymap) -> String {
    let deed = match preview.made.input {
        Input::Go(dir) => t!("deed-go", dir = dir.name()),
        Input::Click { .. } => t!("deed-click"),
        _ => t!("deed-press", key = keys.name(Action::Confirm)),
    };
    match &preview.made.movers {
        _ if !preview.needs_selecting => deed,
        Movers::All => t!("deed-deselect", deed = deed),
        Movers::Only(label) | Movers::AllBut(label) => t!("deed-select", label = label, deed = deed),
    }
}
