//! Which level of a file is which level of an earlier version. Reload and saved progress both ask here.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use super::puzzle_key;
use crate::app::ports::records::Identity;
use crate::level::Level;

/// The most pairs of candidates whose boards are compared. A larger group is paired in its order.
const MOST_COMPARED: usize = 10_000;
/// The likeness at which two boards may be versions of one, in thousandths.
const SIMILAR: usize = 500;
/// The likeness that outweighs a different title.
const NEARLY_EQUAL: usize = 900;

impl Identity {
    pub fn of(file: &str, level: &Level) -> Self {
        Self {
            id: level.id.clone(),
            file: file.into(),
            title: level.description.title.clone(),
            puzzle: puzzle_key(level),
            board: level.puzzle.rows.iter().flat_map(|row| [&row.glyphs, "\n"]).collect(),
            is_gone: false,
        }
    }
}

/// Old levels matched one to one with new ones.
pub struct LevelMatcher<'a> {
    old: &'a [Identity],
    new: &'a [Identity],
    /// For each old level, the new one that it became.
    partners: Vec<Option<usize>>,
    /// For each new level, whether an old one became it.
    taken: Vec<bool>,
}

impl<'a> LevelMatcher<'a> {
    /// Pairs the levels that can be recognised, the surest signs first.
    pub fn new(old: &'a [Identity], new: &'a [Identity]) -> Self {
        let file = |level: &'a Identity| (!level.is_gone).then_some(&level.file);
        let title = |level: &'a Identity| Some((file(level)?, &level.title)).filter(|key| !key.1.is_empty());
        let untitled = |level: &'a Identity| file(level).filter(|_| level.title.is_empty());
        let always = |_: &Self, _, _| true;

        let mut this = Self { old, new, partners: vec![None; old.len()], taken: vec![false; new.len()] };
        this.pair_by(|level| Some((&level.file, level.id.as_ref()?)), always);
        this.pair_by(|level| Some((&level.file, &level.title, &level.puzzle)), always);
        // "Level 7" may be renumbered, so such a title says less than the puzzle does.
        this.pair_by(|level| title(level).filter(|(_, title)| !title.contains(char::is_numeric)), always);
        this.pair_by(|level| Some((&level.file, &level.puzzle)), always);
        this.pair_by(title, always);
        this.pair_by(|level| Some((&level.title, &level.puzzle)), always);
        this.pair_by(untitled, |this, old, new| this.likeness(old, new) >= SIMILAR || this.place(old) == new);
        this.pair_by(file, |this, old, new| this.likeness(old, new) >= NEARLY_EQUAL);
        this
    }

    /// The new level that an old one is recognised in.
    pub fn same(&self, old: usize) -> Option<usize> {
        self.partners[old]
    }

    /// Pairs unpaired levels that share a key and fit: the most alike first, and equals in their order.
    fn pair_by<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'a Identity) -> Option<K>,
        fits: impl Fn(&Self, usize, usize) -> bool,
    ) {
        let mut groups: HashMap<K, (Vec<usize>, Vec<usize>)> = HashMap::new();
        for (at, level) in self.old.iter().enumerate() {
            if let Some(key) = key(level).filter(|_| self.partners[at].is_none()) {
                groups.entry(key).or_default().0.push(at);
            }
        }
        for (at, level) in self.new.iter().enumerate().filter(|&(at, _)| !self.taken[at]) {
            if let Some((_, news)) = key(level).and_then(|key| groups.get_mut(&key)) {
                news.push(at);
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_unstable();
        for (olds, news) in groups {
            for (old, new) in self.candidates(&olds, &news) {
                if self.may_join(old, new) && fits(self, old, new) {
                    self.join(old, new);
                }
            }
        }
    }

    fn candidates(&self, olds: &[usize], news: &[usize]) -> Vec<(usize, usize)> {
        if !(2..=MOST_COMPARED).contains(&(olds.len() * news.len())) {
            return olds.iter().copied().zip(news.iter().copied()).collect();
        }
        let mut pairs: Vec<_> =
            olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new))).collect();
        pairs.sort_by_cached_key(|&(old, new)| Reverse(self.likeness(old, new)));
        pairs
    }

    fn may_join(&self, old: usize, new: usize) -> bool {
        let ids = self.old[old].id.as_ref().zip(self.new[new].id.as_ref());
        self.partners[old].is_none() && !self.taken[new] && ids.is_none_or(|(old, new)| old == new)
    }

    fn join(&mut self, old: usize, new: usize) {
        self.partners[old] = Some(new);
        self.taken[new] = true;
    }

    /// Where an old level would be if it had stayed behind the paired one before it.
    fn place(&self, old: usize) -> usize {
        (0..old).rev().find_map(|at| Some(self.partners[at]? + old - at)).unwrap_or(old)
    }

    /// The share of cells in which two boards agree, in thousandths. A row that has grown or shrunk may
    /// agree at both its ends.
    fn likeness(&self, old: usize, new: usize) -> usize {
        let (old, new) = (&self.old[old].board, &self.new[new].board);
        let agreeing = |(a, b): (&str, &str)| {
            let in_place = a.chars().zip(b.chars()).filter(|(a, b)| a == b).count();
            let start = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
            let end = a.chars().rev().zip(b.chars().rev()).take_while(|(a, b)| a == b).count();
            in_place.max((start + end).min(a.chars().count()).min(b.chars().count()))
        };
        let area = |board: &str| board.lines().flat_map(str::chars).count();
        1000 * old.lines().zip(new.lines()).map(agreeing).sum::<usize>() / area(old).max(area(new)).max(1)
    }
}
