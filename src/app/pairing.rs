//! Which level after a save is which level from before it. Files give levels no lasting name.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;
use std::rc::Rc;

use crate::level::Level;

/// Old levels matched one to one with new ones.
pub struct Pairing<'a> {
    old: &'a [Rc<Level>],
    new: &'a [Rc<Level>],
    /// For each old level, the new one that it became.
    partners: Vec<Option<usize>>,
    /// For each new level, whether an old one became it.
    taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    /// Pairs the levels that kept their title or their board, the surest signs first.
    pub fn new(old: &'a [Rc<Level>], new: &'a [Rc<Level>]) -> Self {
        let mut pairing = Self { old, new, partners: vec![None; old.len()], taken: vec![false; new.len()] };
        pairing.pair_by(|level| Some((file(level), &level.title, board(level))));
        // "Level 7" may be renumbered, so such a title says less than the board does.
        pairing.pair_by(|level| title(level).filter(|(_, title)| !title.contains(char::is_numeric)));
        pairing.pair_by(|level| Some((file(level), board(level)?)));
        pairing.pair_by(title);
        pairing.pair_by(|level| Some((&level.title, board(level)?)));
        pairing
    }

    /// The new level that has an old one's title or board.
    pub fn same(&self, index: usize) -> Option<usize> {
        self.partners[index]
    }

    /// As `same`, or else the most alike of its file's unpaired levels, and among equals the nearest.
    pub fn same_or_edited(&mut self, index: usize) -> Option<usize> {
        self.same(index).or_else(|| {
            let level = &self.old[index];
            let expected =
                (0..index).rev().find_map(|at| Some(self.partners[at]? + index - at)).unwrap_or(index);
            let best = (0..self.new.len())
                .filter(|&at| !self.taken[at] && file(&self.new[at]) == file(level))
                .min_by_key(|&at| (Reverse(likeness(level, &self.new[at])), at.abs_diff(expected)))?;
            self.join(index, best);
            Some(best)
        })
    }

    /// Levels that share a key are paired in their order.
    fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(&'a Level) -> Option<K>) {
        let mut free: HashMap<K, Vec<usize>> = HashMap::new();
        for (at, level) in self.new.iter().enumerate().rev().filter(|&(at, _)| !self.taken[at]) {
            if let Some(key) = key(level) {
                free.entry(key).or_default().push(at);
            }
        }
        for (index, level) in self.old.iter().enumerate() {
            if self.partners[index].is_none()
                && let Some(at) = key(level).and_then(|key| free.get_mut(&key)?.pop())
            {
                self.join(index, at);
            }
        }
    }

    fn join(&mut self, old: usize, new: usize) {
        self.partners[old] = Some(new);
        self.taken[new] = true;
    }
}

fn file(level: &Level) -> &Path {
    &level.source.path
}

fn title(level: &Level) -> Option<(&Path, &str)> {
    (!level.title.is_empty()).then(|| (file(level), level.title.as_str()))
}

fn board(level: &Level) -> Option<Vec<&str>> {
    (!level.rows.is_empty()).then(|| level.rows.iter().map(|row| row.glyphs.as_str()).collect())
}

/// The share of cells in which two boards agree, in thousandths.
fn likeness(a: &Level, b: &Level) -> usize {
    let cells = a.rows.iter().zip(&b.rows).flat_map(|(a, b)| a.glyphs.chars().zip(b.glyphs.chars()));
    let area = |level: &Level| level.width() * level.height();
    1000 * cells.filter(|(a, b)| a == b).count() / area(a).max(area(b)).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Row;

    /// Levels of one row, each written `title:row`.
    fn levels(text: &str) -> Vec<Rc<Level>> {
        let level = |(title, row): (&str, &str)| {
            let rows = vec![Row { glyphs: row.into(), line: 1 }];
            Rc::new(Level { title: title.into(), rows, ..Level::default() })
        };
        text.split(' ').filter_map(|text| text.split_once(':')).map(level).collect()
    }

    #[test]
    fn the_first_level_is_found_again() {
        for (case, old, new, expected) in [
            ("moved", "A:@$. B:.$@", "B:.$@ A:@$.", Some(1)),
            ("moved and redrawn", "A:@$. B:.$@", "B:.$@ A:####", Some(1)),
            ("moved and renamed", "A:@$. B:.$@", "B:.$@ C:@$.", Some(1)),
            ("renumbered", "1:@$.", "1:.$@ 2:@$.", Some(1)),
            ("numbered and redrawn", "1:@$.", "0:@$.- 1:####", Some(1)),
            ("copied", "A:@$.", "B:@$. A:@$.", Some(1)),
            ("copied, then edited", "A:@$.", "B:@$. A:@-$.", Some(1)),
            ("twins", ":@$. :@$.", ":.$@ :@$. :@$.", Some(1)),
            ("untitled, edited, and one added", ":@$--.", ":.$@ :@-$-.", Some(1)),
            ("changed beyond recognition", "A:@$. B:.$@", "C:#### B:.$@", Some(0)),
            ("deleted", "A:@$. B:.$@", "B:.$@", None),
        ] {
            assert_eq!(Pairing::new(&levels(old), &levels(new)).same_or_edited(0), expected, "{case}");
        }
    }
}
