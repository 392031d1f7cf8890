//! Three-way merges of a level's text: line by line, and within a row of a board cell by cell.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::text::{common_ends, line_end};

/// One of the two versions in a merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

/// Lines of the base, and the lines that take their place.
struct Hunk<'a> {
    old: Range<usize>,
    new: &'a [&'a str],
}

/// Merges two versions of `base`. `winner` decides conflicts. Without a winner, a conflict gives `None`.
pub fn merge(base: &str, ours: &str, theirs: &str, winner: Option<Side>) -> Option<String> {
    if let Some(text) = choose(base, ours, theirs, None) {
        return Some(text.to_owned());
    }
    let line_end = line_end(theirs);
    let [base, ours, theirs] = [base, ours, theirs].map(|text| text.lines().collect::<Vec<_>>());
    let (our_hunks, their_hunks) = (hunks(&base, &ours), hunks(&base, &theirs));
    let mut ranges: Vec<_> = our_hunks.iter().chain(&their_hunks).map(|hunk| hunk.old.clone()).collect();
    ranges.sort_by_key(|range| (range.start, range.end));
    // Joins the ranges that overlap, and insertions at one place.
    ranges.dedup_by(|next, range| {
        let overlaps = next.start < range.end || next == range;
        if overlaps {
            range.end = range.end.max(next.end);
        }
        overlaps
    });
    let (mut merged, mut done) = (Vec::new(), 0);
    for range in ranges {
        merged.extend(base[done..range.start].iter().map(|&line| line.to_owned()));
        done = range.end;
        let (ours, theirs) = (patched(&base, &range, &our_hunks), patched(&base, &range, &their_hunks));
        match (&base[range], &ours[..], &theirs[..]) {
            ([base], [ours], [theirs]) => merged.push(merge_row(base, ours, theirs, winner)?),
            (base, ours, theirs) => {
                merged.extend(choose(base, ours, theirs, winner)?.iter().map(|&line| line.into()))
            }
        }
    }
    merged.extend(base[done..].iter().map(|&line| line.to_owned()));
    Some(merged.join(line_end))
}

/// Roughly how many characters differ between two texts.
pub fn distance(a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|text| text.lines().collect::<Vec<_>>());
    let size = |hunk: Hunk| match (&a[hunk.old], hunk.new) {
        ([old], [new]) if old.len() == new.len() => {
            old.bytes().zip(new.bytes()).filter(|(a, b)| a != b).count()
        }
        ([old], [new]) => {
            let (start, end) = common_ends(old.as_bytes(), new.as_bytes());
            old.len().max(new.len()) - start - end
        }
        (old, new) => old.iter().chain(new).map(|line| line.len() + 1).sum(),
    };
    hunks(&a, &b).into_iter().map(size).sum()
}

/// Picks the value that differs from `base`, or the winner's if both do in different ways. `None` without a winner.
fn choose<T: PartialEq>(base: T, ours: T, theirs: T, winner: Option<Side>) -> Option<T> {
    let takes_ours = ours != base && ours != theirs && (theirs == base || winner? == Side::Ours);
    Some(if takes_ours { ours } else { theirs })
}

fn merge_row(base: &str, ours: &str, theirs: &str, winner: Option<Side>) -> Option<String> {
    let length = base.chars().count();
    // A line with a key is a row only if that key is a map's. Two changes to one word must not be mixed.
    let is_row = !base.contains('=') || base.contains("map");
    if !is_row || ours.chars().count() != length || theirs.chars().count() != length {
        return choose(base, ours, theirs, winner).map(str::to_owned);
    }
    let cells = base.chars().zip(ours.chars()).zip(theirs.chars());
    cells.map(|((base, ours), theirs)| choose(base, ours, theirs, winner)).collect()
}

/// The changes that make `new` of `old`. Lines that are replaced one for one get a hunk each.
fn hunks<'a>(old: &[&str], new: &'a [&'a str]) -> Vec<Hunk<'a>> {
    let one_for_one = |olds: Range<usize>, news: Range<usize>| {
        let changed = olds.zip(news).filter(|&(was, now)| old[was] != new[now]);
        changed.map(|(was, now)| Hunk { old: was..was + 1, new: &new[now..=now] }).collect::<Vec<_>>()
    };
    let (first, last) = common_ends(old, new);
    let (olds, news) = (first..old.len() - last, first..new.len() - last);
    let mut hunks = Vec::new();
    let shifted = |range: Range<usize>| range.start + first..range.end + first;
    for operation in capture_diff_slices(Algorithm::Myers, &old[olds.clone()], &new[news.clone()]) {
        match operation.as_tag_tuple() {
            (DiffTag::Equal, ..) => {}
            (_, was, now) if was.len() == now.len() => hunks.extend(one_for_one(shifted(was), shifted(now))),
            (_, was, now) => hunks.push(Hunk { old: shifted(was), new: &new[shifted(now)] }),
        }
    }
    // Boards have many equal rows, which a diff may take to have moved when they were painted in place.
    if olds.len() == news.len() {
        let in_place = one_for_one(olds, news);
        if in_place.len() <= hunks.iter().map(|hunk| hunk.old.len() + hunk.new.len()).sum() {
            return in_place;
        }
    }
    hunks
}

/// Applies to a range of `base` the hunks that fall into it.
fn patched<'a>(base: &[&'a str], range: &Range<usize>, hunks: &[Hunk<'a>]) -> Vec<&'a str> {
    // An insertion at either end of a range that is not empty has a range of its own.
    let is_inside =
        |hunk: &&Hunk| hunk.old == *range || hunk.old.start < range.end && range.start < hunk.old.end;
    let (mut lines, mut done) = (Vec::new(), range.start);
    for hunk in hunks.iter().filter(is_inside) {
        lines.extend(base[done..hunk.old.start].iter().chain(hunk.new));
        done = hunk.old.end;
    }
    lines.extend(&base[done..range.end]);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_merge_unless_they_meet() {
        // Each has the base, the two versions, and the merge with no winner, with ours and with theirs.
        for (base, ours, theirs, merged) in [
            ("a/b/b", "a/X/b", "a/b/Y", [Some("a/X/Y"); 3]),
            ("a/b/b", "a/X/b", "Y/a/b/b", [Some("Y/a/X/b"); 3]),
            ("a/b/b", "a/X/b", "a/X/b", [Some("a/X/b"); 3]),
            ("a/b", "a/X", "a/b/Y", [Some("a/X/Y"); 3]),
            ("#--#", "#$-#", "#-.#", [Some("#$.#"); 3]),
            ("--/--/--/#-", "#-/--/--/--", "--/-$/--/#-", [Some("#-/-$/--/--"); 3]),
            ("a/b/b", "a/X/b", "a/Y/Z", [None, Some("a/X/Z"), Some("a/Y/Z")]),
            ("a/b", "a/b/X", "a/b/Y", [None, Some("a/b/X"), Some("a/b/Y")]),
            ("a/b/c", "a/X/c", "c", [None, Some("a/X/c"), Some("c")]),
            ("t = 'ab'", "t = 'Xb'", "t = 'aY'", [None, Some("t = 'Xb'"), Some("t = 'aY'")]),
        ] {
            let [base, ours, theirs] = [base, ours, theirs].map(|text| text.replace('/', "\n"));
            let found =
                [None, Some(Side::Ours), Some(Side::Theirs)].map(|side| merge(&base, &ours, &theirs, side));
            assert_eq!(found, merged.map(|text| text.map(|text| text.replace('/', "\n"))), "{ours} {theirs}");
        }
    }
}
