//! What some inputs did, as far as it can be seen and heard.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::Status;
use crate::level::moves::Input;
use crate::rules::look::Looks;
use crate::rules::trace::{Happening, Note, Trace};
use crate::rules::{Engine, Outcome};

/// How many happenings are worth showing. A longer timeline is left empty.
const LONGEST: usize = 20_000;

/// The beats of one or more turns, with the mods' sounds and the built-in ones: steps, pushes, wins and losses.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    pub beats: Vec<Vec<Happening>>,
    length: usize,
    /// The rows in which the things of the beats end up, to find them by.
    pub rows: BTreeSet<i32>,
    /// What mods have said in the last of the turns, even if that was no move.
    pub messages: Vec<Arc<str>>,
    /// The id of the level that it leads to. One that is only passed on the way is not entered.
    pub entered: Option<Arc<str>>,
    /// If all its turns are ticks: the time until the next, by which it should have been shown.
    pub tick: Option<Duration>,
    /// For each round of `again` in the last turn: the beat that it begins with, and the looks before it.
    pub rounds: Vec<(usize, Looks)>,
    /// For how long the rules want each round to be shown.
    pub again_interval: Option<Duration>,
    /// If it is one round of a turn: the time in which it is to be shown.
    pub round_time: Option<Duration>,
}

impl Timeline {
    /// Adds the turn that an engine has just played.
    pub(super) fn add(&mut self, engine: &Engine, input: Input, outcome: &Outcome) {
        let moved = match outcome {
            Outcome::Moved { pushed, status, .. } => Some((*pushed, status)),
            Outcome::Nothing | Outcome::Endless => None,
        };
        self.add_trace(engine, engine.book().tick.filter(|_| input == Input::Tick), moved);
    }

    /// What the rules have said and done at a level's start. It begins with the board that their first round leaves.
    pub(super) fn of_start(engine: &Engine) -> Self {
        let mut timeline = Self::default();
        timeline.add_trace(engine, None, Some((false, &Status::Playing)));
        let first_round = timeline.rounds.first().map_or(usize::MAX, |&(start, _)| start);
        timeline.beats.iter_mut().take(first_round).for_each(keep_only_mod_sounds);
        timeline
    }

    /// Whether there is nothing to see or hear.
    pub fn is_empty(&self) -> bool {
        self.beats.is_empty() && self.rounds.is_empty()
    }

    /// `moved` says whether a move pushed something, and the status after it.
    fn add_trace(&mut self, engine: &Engine, tick: Option<Duration>, moved: Option<(bool, &Status)>) {
        let (trace, looks) = (engine.recorder().trace(), engine.round_looks().take());
        (self.messages, self.entered) = Default::default();
        for note in trace.beats.iter().flatten() {
            match &note.what {
                Happening::Message(text) if !self.messages.contains(text) => self.messages.push(text.clone()),
                Happening::Enter(id) => self.entered = Some(id.clone()),
                _ => {}
            }
        }
        let undone = beats_before_restarts(&trace);
        let starts = trace.round_starts.iter().zip(looks).filter(|_| moved.is_some());
        let mut rounds: Vec<_> = starts.filter_map(|(&start, looks)| Some((start, looks?))).collect();
        let told = trace.beats.into_iter().map(|notes| notes.into_iter().map(|note| note.what).collect());
        let add_sounds = |beat: &mut _| engine.book().sounds.add_to_beat(beat, &engine.world());
        let mut beats = match moved {
            Some((pushed, status)) => beats_of_move(told.collect(), pushed, status, add_sounds),
            None => vec![beat_of_no_move(told, add_sounds)],
        };
        // The last round mostly finds nothing left to do, and is then no reason to wait.
        rounds.pop_if(|&mut (start, _)| {
            undone.last().is_none_or(|round| round.end <= start)
                && beats.iter().skip(start).flatten().all(|what| what.thing().is_none())
        });
        if tick.is_some() {
            beats.iter_mut().for_each(remove_feedback);
        }
        for round in undone.into_iter().filter(|_| moved.is_some()) {
            if round.start == 0 {
                self.beats.clear();
            }
            beats[round].iter_mut().for_each(keep_only_mod_sounds);
        }
        let kept: Vec<_> = (0..beats.len()).filter(|&at| !beats[at].is_empty()).collect();
        for (start, _) in &mut rounds {
            *start = kept.partition_point(|at| at < start);
        }
        beats.retain(|beat| !beat.is_empty());
        self.again_interval = engine.book().patterns.style.again_interval;
        self.extend(beats, rounds, tick);
    }

    /// The timeline of one of its rounds, of which the first is the input's own.
    pub fn round(&self, index: usize, time: Duration) -> Self {
        let beats = Some(self.beats_of_round(index))
            .filter(|beats| beats.iter().map(Vec::len).sum::<usize>() <= LONGEST);
        Self {
            beats: beats.unwrap_or_default().to_vec(),
            rows: self.rows.clone(),
            round_time: Some(time),
            ..Self::default()
        }
    }

    pub fn beats_of_round(&self, index: usize) -> &[Vec<Happening>] {
        let start = index.checked_sub(1).map_or(0, |earlier| self.rounds[earlier].0);
        &self.beats[start..self.rounds.get(index).map_or(self.beats.len(), |&(end, _)| end)]
    }

    /// Adds what is to be seen of later turns.
    pub fn append(&mut self, later: Self) {
        if !later.is_empty() {
            self.rows.extend(later.rows);
            self.again_interval = later.again_interval;
            self.extend(later.beats, later.rounds, later.tick);
        }
    }

    fn extend(&mut self, beats: Vec<Vec<Happening>>, rounds: Vec<(usize, Looks)>, tick: Option<Duration>) {
        if self.length > LONGEST {
            self.beats.clear();
        }
        self.rounds = rounds.into_iter().map(|(start, looks)| (self.beats.len() + start, looks)).collect();
        self.tick = tick.filter(|_| self.length == 0 || self.tick.is_some());
        self.length += beats.iter().map(Vec::len).sum::<usize>();
        self.beats.extend(beats);
        if self.length > LONGEST && self.rounds.is_empty() {
            self.beats.clear();
        }
    }
}

/// The beats of each round that ends in a rule's `restart`. They do not lead to the board that follows them.
fn beats_before_restarts(trace: &Trace) -> Vec<Range<usize>> {
    let is_restart = |note: &Note| matches!(&note.what, Happening::Cue(cue) if &**cue == "restart");
    let ends = (0..trace.beats.len()).filter(|&beat| trace.beats[beat].iter().any(is_restart));
    let start = |end| trace.round_starts.iter().copied().rfind(|&start| start <= end).unwrap_or(0);
    ends.map(|end| start(end)..end + 1).collect()
}

fn keep_only_mod_sounds(beat: &mut Vec<Happening>) {
    remove_feedback(beat);
    beat.retain(|what| matches!(what, Happening::Sound(_)));
}

fn beats_of_move(
    mut beats: Vec<Vec<Happening>>,
    pushed: bool,
    status: &Status,
    add_sounds: impl Fn(&mut Vec<Happening>),
) -> Vec<Vec<Happening>> {
    let mut sounds = [if pushed { "push" } else { "step" }, "slide"].into_iter();
    for beat in &mut beats {
        add_sounds(beat);
        beat.retain(|what| is_seen_or_heard(what) && !matches!(what, Happening::Blocked { .. }));
        if beat.iter().any(|what| matches!(what, Happening::Moved { .. })) {
            // The animation takes a beat's length from its first happening, which so must be no sound of a mod's.
            beat.insert(0, sounds.next().map_or(Happening::Unseen, Happening::sound));
        }
    }
    beats.push(match status {
        Status::Playing => Vec::new(),
        Status::Won(_) => vec![Happening::sound("win")],
        Status::Lost(_) => vec![Happening::sound("lose")],
    });
    beats
}

/// Reduces a turn that was no move to one beat: the first things that were blocked, with a bump sound, and the sounds
/// that are bound to what was not taken back.
fn beat_of_no_move(
    beats: impl Iterator<Item = Vec<Happening>>,
    add_sounds: impl Fn(&mut Vec<Happening>),
) -> Vec<Happening> {
    let (mut beat, mut has_bumped) = (Vec::new(), false);
    for happenings in beats {
        let is_blocked = |what: &Happening| !has_bumped && matches!(what, Happening::Blocked { .. });
        let bumps = happenings.iter().any(is_blocked);
        beat.extend(happenings.into_iter().filter(|what| {
            is_blocked(what)
                || matches!(what, Happening::Acted { .. } | Happening::Cue(_) | Happening::Message(_))
        }));
        has_bumped |= bumps;
    }
    add_sounds(&mut beat);
    beat.retain(is_seen_or_heard);
    beat.splice(..0, has_bumped.then(|| Happening::sound("bump")));
    beat
}

/// Takes the built-in answers to a key out of a beat: the sound that it begins with, and any bump.
fn remove_feedback(beat: &mut Vec<Happening>) {
    let is_move = |what: &Happening| matches!(what, Happening::Moved { .. } | Happening::Blocked { .. });
    if beat.iter().any(is_move) {
        beat.remove(0);
        beat.retain(|what| !matches!(what, Happening::Blocked { .. }));
    }
}

fn is_seen_or_heard(what: &Happening) -> bool {
    what.thing().is_some() || matches!(what, Happening::Sound(_))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::modded;
    use crate::world::{Dir, ThingId};

    #[test]
    fn cues_and_actions_are_heard_once_even_in_a_turn_that_is_no_move() {
        let lua = "sound_on('sfx10', 'blip', 1) sound_on('sfx1', 'blip', 2) sound_on('cancel', 'blip', 3) \
            sound_on('acted', { thing = 'player' }, 'blip', 4) sound_on('acted', { thing = 'box' }, 'blip', 5) \
            sound_on('removed', 'blip', 6) sound_on('blocked', { thing = 'box' }, 'blip', 7)";
        let game = modded("@$-.", &["sokoban"], lua).unwrap();
        let (sounds, world) = (&game.engine().book().sounds, game.engine().world());
        let thing = world.only(world.vocabulary.tag("player").unwrap()).unwrap();
        let told = vec![
            vec![Happening::Acted { thing }, Happening::Cue("sfx10".into()), Happening::Removed { thing }],
            vec![Happening::Cue("sfx10".into()), Happening::Cue("cancel".into())],
            // It was spawned in the turn, and so is gone.
            vec![Happening::Blocked { thing: ThingId(999), dir: Dir::Up }],
        ];
        let heard = |beats: &[Vec<Happening>]| {
            let sounds = beats.iter().flatten().filter_map(|what| match what {
                Happening::Sound(sound) => Some(sound.to_string()),
                _ => None,
            });
            sounds.collect::<Vec<_>>().join(", ")
        };
        let add_sounds = |beat: &mut _| sounds.add_to_beat(beat, &world);
        assert_eq!(
            heard(&[beat_of_no_move(told.clone().into_iter(), add_sounds)]),
            "bump, blip 1, blip 3, blip 4"
        );
        assert_eq!(
            heard(&beats_of_move(told, false, &Status::Playing, add_sounds)),
            "blip 1, blip 4, blip 6, blip 1, blip 3"
        );
    }
}
