//! The identity of open levels, and how it is carried over to a file that another program has saved.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::level::{Level, puzzle_key};

/// How many levels that have left a file are recognised if they come back.
const MAX_REMOVED: usize = 1000;
/// The most pairs of levels whose boards are compared. A larger group is paired in its order.
const MAX_COMPARED: usize = 10_000;
/// The similarity at which two boards may be versions of one, in thousandths.
const SIMILAR: usize = 500;

/// Names one level for as long as its file is open, through any edit, move or outside save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelId(u64);

impl LevelId {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A level with its identity.
#[derive(Clone)]
pub struct OpenLevel {
    pub id: LevelId,
    pub level: Rc<Level>,
}

/// The levels that a file held when it was last read or written, and those that it has held before.
#[derive(Clone, Default)]
pub struct KnownLevels {
    current: Vec<OpenLevel>,
    /// The most recently removed first.
    removed: VecDeque<(LevelId, Signature)>,
}

impl KnownLevels {
    /// Records what the file holds now.
    pub fn update(&mut self, levels: Vec<OpenLevel>) {
        let ids: HashSet<_> = levels.iter().map(|open| open.id).collect();
        self.removed.retain(|(id, _)| !ids.contains(id));
        for open in self.current.iter().rev().filter(|open| !ids.contains(&open.id)) {
            self.removed.push_front((open.id, Signature::of(&open.level)));
        }
        self.removed.truncate(MAX_REMOVED);
        self.current = levels;
    }

    /// Finds the identity of each level of a new version of the file. `earlier_version_of` maps a level's index to the
    /// level that had the same text before an edit.
    pub fn identify(
        &self,
        levels: &[Level],
        earlier_version_of: impl Fn(usize) -> Option<LevelId>,
    ) -> Vec<LevelId> {
        if self.current.is_empty() {
            return levels.iter().map(|_| LevelId::new()).collect();
        }
        let current = self.current.iter().map(|open| (open.id, Signature::of(&open.level)));
        let (ids, old): (Vec<_>, Vec<_>) = current.chain(self.removed.iter().cloned()).unzip();
        let new: Vec<_> = levels.iter().map(Signature::of).collect();
        let indices: HashMap<_, _> = ids.iter().zip(0..).collect();
        let hints = (0..new.len()).filter_map(|new| Some((*indices.get(&earlier_version_of(new)?)?, new)));
        let matching = Matching::new(&old, self.current.len(), &new, hints);
        matching.old_of_new.iter().map(|old| old.map_or_else(LevelId::new, |old| ids[old])).collect()
    }
}

/// What a level is recognised by.
#[derive(Clone, Default)]
struct Signature {
    /// The `id` that its author wrote.
    name: Option<String>,
    title: String,
    notes: String,
    puzzle: String,
    board: String,
}

impl Signature {
    fn of(level: &Level) -> Self {
        Self {
            name: level.id.clone(),
            title: level.description.title.clone(),
            notes: level.description.notes.clone(),
            puzzle: puzzle_key(level),
            board: level.puzzle.rows.iter().flat_map(|row| [&row.glyphs, "\n"]).collect(),
        }
    }

    /// The share of cells in which two boards agree, in thousandths. A row that has grown or shrunk may
    /// agree at both its ends.
    fn similarity(&self, other: &Self) -> usize {
        let agreeing = |(a, b): (&str, &str)| {
            let in_place = a.chars().zip(b.chars()).filter(|(a, b)| a == b).count();
            let start = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
            let end = a.chars().rev().zip(b.chars().rev()).take_while(|(a, b)| a == b).count();
            in_place.max((start + end).min(a.chars().count()).min(b.chars().count()))
        };
        let area = |board: &str| board.lines().flat_map(str::chars).count();
        let shared: usize = self.board.lines().zip(other.board.lines()).map(agreeing).sum();
        1000 * shared / area(&self.board).max(area(&other.board)).max(1)
    }
}

/// Old levels paired one to one with new ones, by their indices.
struct Matching<'a> {
    old: &'a [Signature],
    new: &'a [Signature],
    new_of_old: Vec<Option<usize>>,
    old_of_new: Vec<Option<usize>>,
}

impl<'a> Matching<'a> {
    /// Pairs by the surest signs first. Old levels from `listed` on had left the file, and must return unchanged.
    fn new(
        old: &'a [Signature],
        listed: usize,
        new: &'a [Signature],
        hints: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let mut this =
            Self { old, new, new_of_old: vec![None; old.len()], old_of_new: vec![None; new.len()] };
        let title = |level: &'a Signature| Some(&level.title).filter(|title| !title.is_empty());
        let any = |_: &Self, _, _| true;
        let is_listed = |_: &Self, old, _| old < listed;
        this.pair_by(|level| level.name.as_ref(), any);
        this.pair_by(|level| Some((&level.title, &level.notes, &level.puzzle)), is_listed);
        for (old, new) in hints {
            this.pair(old, new);
        }
        this.pair_by(|level| Some((&level.title, &level.puzzle)), any);
        // "Level 7" may be renumbered, so such a title says less than the puzzle does.
        this.pair_by(|level| title(level).filter(|title| !title.contains(char::is_numeric)), is_listed);
        this.pair_by(|level| Some(&level.puzzle), is_listed);
        this.pair_by(title, is_listed);
        this.pair_by(|_| Some(()), |this, old, new| old < listed && this.similarity(old, new) >= SIMILAR);
        this.pair_by(|_| Some(()), |this, old, new| old < listed && this.expected_index(old) == new);
        this
    }

    /// Pairs unpaired levels that share a key and fit: the most similar first, and equals in their order.
    fn pair_by<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'a Signature) -> Option<K>,
        fits: impl Fn(&Self, usize, usize) -> bool,
    ) {
        let mut groups: HashMap<K, (Vec<usize>, Vec<usize>)> = HashMap::new();
        for old in (0..self.old.len()).filter(|&old| self.new_of_old[old].is_none()) {
            if let Some(key) = key(&self.old[old]) {
                groups.entry(key).or_default().0.push(old);
            }
        }
        for new in (0..self.new.len()).filter(|&new| self.old_of_new[new].is_none()) {
            if let Some((_, news)) = key(&self.new[new]).and_then(|key| groups.get_mut(&key)) {
                news.push(new);
            }
        }
        for (olds, news) in groups.into_values() {
            for (old, new) in self.candidates(&olds, &news) {
                if fits(self, old, new) {
                    self.pair(old, new);
                }
            }
        }
    }

    fn candidates(&self, olds: &[usize], news: &[usize]) -> Vec<(usize, usize)> {
        if !(2..=MAX_COMPARED).contains(&(olds.len() * news.len())) {
            return olds.iter().copied().zip(news.iter().copied()).collect();
        }
        let mut pairs: Vec<_> =
            olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new))).collect();
        pairs.sort_by_cached_key(|&(old, new)| Reverse(self.similarity(old, new)));
        pairs
    }

    /// Does nothing if either level is paired already, or their authors have given them different ids.
    fn pair(&mut self, old: usize, new: usize) {
        let names = self.old[old].name.as_ref().zip(self.new[new].name.as_ref());
        if self.new_of_old[old].is_none()
            && self.old_of_new[new].is_none()
            && names.is_none_or(|(a, b)| a == b)
        {
            (self.new_of_old[old], self.old_of_new[new]) = (Some(new), Some(old));
        }
    }

    fn similarity(&self, old: usize, new: usize) -> usize {
        self.old[old].similarity(&self.new[new])
    }

    /// Where an old level would be if it had stayed behind the paired one before it.
    fn expected_index(&self, old: usize) -> usize {
        (0..old).rev().find_map(|at| Some(self.new_of_old[at]? + old - at)).unwrap_or(old)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Levels of one row, each written `title:row` or `title:row:id`.
    fn levels(text: &str) -> Vec<Signature> {
        let level = |text: &str| {
            let parts: Vec<_> = text.split(':').map(String::from).collect();
            let (title, puzzle, board) = (parts[0].clone(), parts[1].clone(), parts[1].clone());
            Signature { name: parts.get(2).cloned(), title, puzzle, board, ..Signature::default() }
        };
        text.split(' ').map(level).collect()
    }

    #[test]
    fn the_first_level_is_found_again() {
        for (case, old, new, found) in [
            ("moved", "A:@$. B:.$@", "B:.$@ A:@$.", Some(1)),
            ("moved and redrawn", "A:@$. B:.$@", "B:.$@ A:####", Some(1)),
            ("moved and renamed", "A:@$. B:.$@", "B:.$@ C:@$.", Some(1)),
            ("renumbered", "1:@$.", "1:.$@ 2:@$.", Some(1)),
            ("numbered and redrawn", "1:@$.", "0:@$.- 1:####", Some(1)),
            ("copied", "A:@$.", "B:@$. A:@$.", Some(1)),
            ("copied, then edited", "A:@$.", "B:@$. A:@-$.", Some(1)),
            ("twins", ":@$. :@$.", ":.$@ :@$. :@$.", Some(1)),
            ("untitled, edited, and one added", ":@$--.", ":.$@ :@-$-.", Some(1)),
            ("edited below a new namesake", "A:@$--.", "A:.$@ A:@$---.", Some(1)),
            ("deleted above a namesake", "A:@$. A:@-$.", "A:@-$.", None),
            ("renamed and touched up", "A:#@$------.#", "B:#@$-----#.#", Some(0)),
            ("changed beyond recognition", "A:@$. B:.$@", "C:#### B:.$@", Some(0)),
            ("deleted", "A:@$. B:.$@", "B:.$@", None),
            ("deleted, and another added elsewhere", "A:@$. B:.$@", "B:.$@ C:####", None),
            ("known by its id", "A:@$.:a", "A:@$. B:####:a", Some(1)),
            ("told apart by its id", "A:@$.:a", "A:@$.:b", None),
        ] {
            let (old, new) = (levels(old), levels(new));
            assert_eq!(Matching::new(&old, old.len(), &new, [].into_iter()).new_of_old[0], found, "{case}");
        }
    }
}
