//! Decides, once for a whole file, whether its titles stand above or below their boards.

use std::convert::Infallible;

use super::lines::Lines;
use super::notes::Gap;
use super::parts::{Part, split};

/// Where a file puts its titles and authors. The default is a title line above the board, and keys under it.
#[derive(Clone, Copy, Default)]
pub struct TitleLayout {
    /// Whether a `; title` line stands directly under each board.
    pub caption_under: bool,
    /// `Title:` stands above each board.
    pub title_above: bool,
    /// `Author:` stands above its board.
    pub author_above: bool,
    /// The title is a numbered line among others, such as `;LEVEL 3`.
    pub numbered: bool,
}

/// Which boards have some feature.
#[derive(Default)]
struct Tally {
    count: usize,
    boards: usize,
    first: bool,
    last: bool,
}

impl Tally {
    fn add(&mut self, has_it: bool) {
        self.first |= has_it && self.boards == 0;
        self.last = has_it;
        self.count += usize::from(has_it);
        self.boards += 1;
    }

    fn most(&self) -> bool {
        2 * self.count > self.boards
    }
}

impl TitleLayout {
    pub fn of(lines: Lines) -> Self {
        let [mut captions, mut headings, mut touching, mut titles, mut authors, mut numbers] =
            std::array::from_fn(|_| Tally::default());
        let (mut gap, mut has_caption) = (Gap::at_start(), None);
        let Ok(()) = split::<Infallible>(lines, |part| {
            match part {
                Part::Blank => gap.blank(),
                Part::Text(line) => {
                    has_caption = has_caption.map(|has_it| has_it || gap.is_caption(line));
                    gap.push(line);
                }
                Part::Comment(lines) => gap.comment(lines),
                Part::Record { .. } => gap.begin_record(),
                Part::Board(_) => {
                    // The text above the first board may be about the file, so it says nothing of headings.
                    if let Some(has_caption) = has_caption.replace(false) {
                        captions.add(has_caption);
                        headings.add(gap.has_own_heading());
                    }
                    touching.add(gap.touches_next());
                    titles.add(gap.find_key("title").is_some());
                    authors.add(gap.find_key("author").is_some());
                    numbers.add(gap.find_number().is_some());
                    gap = Gap::default();
                }
            }
            Ok(())
        });
        captions.add(has_caption == Some(true));
        // Only the ends of a file tell whether the lines between its boards look up or down.
        let under_last = gap.finish();
        let title_above = titles.first && titles.most() && under_last.title.is_none();
        let has_authors = authors.first && authors.most() && (authors.boards > 1 || touching.first);
        let is_headed = headings.most() || touching.count == touching.boards || title_above;
        Self {
            caption_under: captions.most() && captions.last && !is_headed,
            title_above,
            author_above: (title_above || has_authors) && under_last.author.is_none(),
            numbered: numbers.most(),
        }
    }
}
