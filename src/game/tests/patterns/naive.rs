//! The matcher, set against one that tries every rule at every cell and remembers nothing.

use crate::game::Game;
use crate::game::testing::modded;
use crate::level::moves::Input;
use crate::solve::tests::generated::Dice;
use crate::world::{Dir, ThingId};

const KINDS: [&str; 4] = ["a", "b", "c", "d"];
/// A group that takes more passes ends its case, as it may never settle.
const MAX_PASSES: usize = 12;

/// By collision layer: the kind that is there, and where it wants to go.
type Cell = [Option<(usize, Option<Dir>)>; 4];

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Plain,
    No,
    Stationary,
    Go(Dir),
    /// Quarter turns clockwise from the rule's direction.
    Relative(usize),
}

/// By collision layer: the left and the right side's word and kind.
type Pattern = [[Option<(Word, usize)>; 2]; 4];
/// `None` is an ellipsis.
type Bracket = Vec<Option<Pattern>>;
/// Cells, each with the pattern that it matches.
type Match = Vec<(usize, Pattern)>;

struct Rule {
    is_late: bool,
    dirs: Vec<Dir>,
    brackets: Vec<Bracket>,
}

impl Rule {
    fn generate(dice: &mut Dice, is_layered: bool, is_late: bool, is_local: bool) -> Self {
        let mut words = vec![Word::Plain; 6];
        if is_layered && !is_late {
            words.extend([0, 0, 1, 2, 3].map(Word::Relative));
            words.extend([Word::Stationary, Word::Go(Dir::Down)]);
        }
        let pattern = |dice: &mut Dice, is_first: bool| {
            let mut pattern = Pattern::default();
            for side in [0, 1] {
                let is_needed = is_first && side == 0;
                for _ in 0..dice.below(2 + side).max(is_needed.into()) {
                    let kind = dice.below(KINDS.len());
                    let is_absent = side == 0 && !is_needed && dice.below(3) == 0;
                    let word = if is_absent { Word::No } else { dice.pick(&words) };
                    pattern[layer(kind, is_layered)][side] = Some((word, kind));
                }
            }
            Some(pattern)
        };
        let mut brackets = Vec::new();
        for _ in 0..if is_local { 1 } else { dice.pick(&[1, 1, 1, 2]) } {
            let mut bracket = vec![pattern(dice, true)];
            for _ in 0..dice.below(3) {
                if !is_local && dice.below(4) == 0 {
                    bracket.push(None);
                }
                bracket.push(pattern(dice, false));
            }
            brackets.push(bracket);
        }
        let all = vec![Dir::Up, Dir::Down, Dir::Left, Dir::Right];
        Self { is_late, dirs: if dice.below(2) == 0 { all } else { vec![dice.pick(&Dir::ALL)] }, brackets }
    }

    fn text(&self) -> String {
        let term = |(word, kind): (Word, usize)| {
            let word = match word {
                Word::Plain => "",
                Word::No => "no",
                Word::Stationary => "stationary",
                Word::Go(dir) => dir.name(),
                Word::Relative(quarters) => [">", "v", "<", "^"][quarters],
            };
            format!("{word} {} ", KINDS[kind])
        };
        let side = |side: usize| -> String {
            let cell = |cell: &Option<Pattern>| match cell {
                Some(pattern) => pattern.iter().filter_map(|layer| layer[side]).map(term).collect(),
                None => "... ".to_owned(),
            };
            let cells = |bracket: &Bracket| bracket.iter().map(cell).collect::<Vec<_>>().join("| ");
            self.brackets.iter().map(|bracket| format!("[ {}] ", cells(bracket))).collect()
        };
        let dirs: Vec<_> = self.dirs.iter().map(|dir| dir.name()).collect();
        format!("{} {} {}-> {}", if self.is_late { "late" } else { "" }, dirs.join(" "), side(0), side(1))
    }

    /// The rule in each of its directions, with absolute movements. As in PuzzleScript, one that is read up or left is
    /// turned round unless it has an ellipsis, and only the last of equal readings is kept.
    fn readings(&self) -> Vec<(Dir, Vec<Bracket>)> {
        let mut readings: Vec<(Dir, Vec<Bracket>)> = Vec::new();
        for &dir in &self.dirs {
            let mut brackets = self.brackets.clone();
            let mut has_direction = brackets.iter().any(|bracket| bracket.len() > 1);
            for (word, _) in brackets.iter_mut().flatten().flatten().flatten().flatten().flatten() {
                if let Word::Relative(quarters) = *word {
                    let clockwise = [Dir::Up, Dir::Right, Dir::Down, Dir::Left];
                    let start = clockwise.iter().position(|&it| it == dir).unwrap();
                    (*word, has_direction) = (Word::Go(clockwise[(start + quarters) % 4]), true);
                }
            }
            let turns = matches!(dir, Dir::Up | Dir::Left) && brackets.iter().flatten().all(Option::is_some);
            if turns {
                brackets.iter_mut().for_each(|bracket| bracket.reverse());
            }
            let reading = (if turns { dir.back() } else { dir }, brackets);
            readings.retain(|other| *other != reading);
            readings.push(reading);
            if !has_direction {
                break;
            }
        }
        readings
    }
}

fn layer(kind: usize, is_layered: bool) -> usize {
    if is_layered { kind / 2 } else { kind }
}

fn fits(pattern: &Pattern, cell: &Cell) -> bool {
    pattern.iter().zip(cell).all(|([left, _], &held)| match *left {
        None => true,
        Some((Word::No, kind)) => held.is_none_or(|it| it.0 != kind),
        Some((Word::Stationary, kind)) => held == Some((kind, None)),
        Some((Word::Go(dir), kind)) => held == Some((kind, Some(dir))),
        Some((_, kind)) => held.is_some_and(|it| it.0 == kind),
    })
}

#[derive(Clone)]
struct Board {
    width: usize,
    cells: Vec<Cell>,
    /// Whether it plays in PuzzleScript's order, with two kinds on each collision layer.
    is_layered: bool,
}

impl Board {
    fn next(&self, at: usize, dir: Dir) -> Option<usize> {
        match dir {
            Dir::Up => at.checked_sub(self.width),
            Dir::Down => Some(at + self.width).filter(|&to| to < self.cells.len()),
            Dir::Left => (!at.is_multiple_of(self.width)).then(|| at - 1),
            Dir::Right => Some(at + 1).filter(|to| !to.is_multiple_of(self.width)),
        }
    }

    /// The cells row by row for a sideways direction, and else column by column.
    fn order(&self, dir: Dir) -> Vec<usize> {
        let stride = if matches!(dir, Dir::Up | Dir::Down) { self.width } else { 1 };
        (0..stride).flat_map(|first| (first..self.cells.len()).step_by(stride)).collect()
    }

    /// Each way to lay patterns on the cells from one on.
    fn matches(&self, patterns: &[Option<Pattern>], at: Option<usize>, dir: Dir) -> Vec<Match> {
        match (patterns, at) {
            ([], _) => vec![Vec::new()],
            ([None, rest @ ..], Some(cell)) => {
                [self.matches(rest, at, dir), self.matches(patterns, self.next(cell, dir), dir)].concat()
            }
            ([Some(pattern), rest @ ..], Some(cell)) if fits(pattern, &self.cells[cell]) => {
                let mut found = self.matches(rest, self.next(cell, dir), dir);
                found.iter_mut().for_each(|cells| cells.insert(0, (cell, *pattern)));
                found
            }
            _ => Vec::new(),
        }
    }

    fn rewrite(&mut self, at: usize, pattern: &Pattern) -> bool {
        let before = self.cells[at];
        for (&[left, right], held) in pattern.iter().zip(&mut self.cells[at]) {
            *held = match (left, right) {
                (None | Some((Word::No, _)), None) => continue,
                _ if left == right && !self.is_layered => continue,
                (_, None) => None,
                (_, Some((Word::Go(dir), kind))) => Some((kind, Some(dir))),
                (_, Some((Word::Stationary, kind))) | (None | Some((Word::Go(_), _)), Some((_, kind))) => {
                    Some((kind, None))
                }
                (_, Some((_, kind))) => Some((kind, held.and_then(|it| it.1))),
            };
        }
        self.cells[at] != before
    }

    /// Finds all matches, and then rewrites those that still hold. The first bracket's match changes fastest.
    fn apply(&mut self, dir: Dir, brackets: &[Bracket]) -> bool {
        let mut tuples: Vec<Match> = vec![Vec::new()];
        for bracket in brackets {
            let found = self.order(dir).into_iter().flat_map(|at| self.matches(bracket, Some(at), dir));
            let longer = |cells: Match| tuples.iter().map(move |start| [&start[..], &cells[..]].concat());
            tuples = found.flat_map(longer).collect();
        }
        let mut changed = false;
        for tuple in tuples {
            if tuple.iter().all(|(at, pattern)| fits(pattern, &self.cells[*at])) {
                for (at, pattern) in &tuple {
                    changed |= self.rewrite(*at, pattern);
                }
            }
        }
        changed
    }

    /// Runs each group of a stage until it changes nothing. `None` if one takes too long.
    fn stage(&mut self, groups: &[Vec<Rule>], is_late: bool) -> Option<()> {
        for group in groups.iter().filter(|group| group[0].is_late == is_late) {
            let readings: Vec<_> = group.iter().flat_map(Rule::readings).collect();
            (0..MAX_PASSES)
                .find(|_| readings.iter().filter(|(dir, it)| self.apply(*dir, it)).count() == 0)?;
        }
        Some(())
    }

    fn move_things(&mut self) {
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for at in self.order(Dir::Down) {
                for layer in 0..2 {
                    if let Some((kind, Some(dir))) = self.cells[at][layer]
                        && let Some(to) = self.next(at, dir).filter(|&to| self.cells[to][layer].is_none())
                    {
                        (self.cells[at][layer], self.cells[to][layer], has_moved) =
                            (None, Some((kind, None)), true);
                    }
                }
            }
        }
        self.cells.iter_mut().flatten().flatten().for_each(|held| held.1 = None);
    }

    fn play(&mut self, groups: &[Vec<Rule>], input: Input) -> Option<()> {
        match input {
            Input::Go(dir) => {
                let players = self.cells.iter_mut().flatten().flatten().filter(|held| held.0 == 0);
                players.for_each(|held| held.1 = Some(dir));
            }
            Input::Click { x, y } => {
                let cell = &mut self.cells[usize::from(y) * self.width + usize::from(x)];
                let was_empty = std::mem::take(cell) == Cell::default();
                cell[layer(1, self.is_layered)] = was_empty.then_some((1, None));
            }
            _ => {}
        }
        self.stage(groups, false)?;
        self.move_things();
        self.stage(groups, true)
    }

    /// Each thing's cell and kind, in order.
    fn things(&self) -> Vec<(usize, usize)> {
        let cells = self.cells.iter().enumerate();
        cells.flat_map(|(at, cell)| cell.iter().flatten().map(move |held| (at, held.0))).collect()
    }

    /// The map, with a letter for each set of kinds.
    fn map(&self) -> String {
        let glyph = |cell: &Cell| match cell.iter().flatten().map(|held| 1u8 << held.0).sum::<u8>() {
            0 => '-',
            kinds => char::from(b'A' + kinds),
        };
        let rows = self.cells.chunks(self.width).map(|row| row.iter().map(glyph).collect::<String>());
        rows.collect::<Vec<_>>().join("/")
    }
}

fn things_of(game: &Game, width: usize) -> Vec<(usize, usize)> {
    let world = game.engine().world();
    let describe = |id: ThingId| {
        let kind = KINDS.iter().position(|&name| name == world.vocabulary.name(world[id].kind))?;
        let pos = world.grid.pos(world[id].cell?);
        Some((pos.y as usize * width + pos.x as usize, kind))
    };
    let mut things: Vec<_> = world.things().filter_map(describe).collect();
    things.sort_unstable();
    things
}

fn script(groups: &[Vec<Rule>], is_layered: bool) -> String {
    let mut lua = "kind('a', { traits = 'controlled' }) kind('b', {}) kind('c', {}) kind('d', {}) tick(1)
        on('click', function(at)
          vars.clicks = (vars.clicks or 0) + 1
          local was_empty = true
          for _, name in ipairs({ 'a', 'b', 'c', 'd' }) do
            local thing = at:find(name)
            if thing then thing:remove() was_empty = false end
          end
          if was_empty then spawn('b', at) end
        end)\n"
        .to_owned();
    for set in 1..16u8 {
        let kinds =
            (0..KINDS.len()).filter(|&kind| set >> kind & 1 == 1).map(|kind| format!(", '{}'", KINDS[kind]));
        lua += &format!("glyph('{}'{}) ", char::from(b'A' + set), kinds.collect::<String>());
    }
    if is_layered {
        lua +=
            "turns({ order = 'puzzlescript' }) collision_layer({ 'a', 'b' }) collision_layer({ 'c', 'd' })";
    }
    for (at, rule) in groups.iter().flat_map(|group| group.iter().enumerate()) {
        lua += &format!("\nrule('{}{}')", if at > 0 { "+ " } else { "" }, rule.text());
    }
    lua
}

/// Plays generated cases on both matchers, and returns how many turns changed the board.
fn compare(cases: u64, width: usize, height: usize, sparseness: usize) -> usize {
    let mut changes = 0;
    for seed in 0..cases {
        let (dice, is_layered) = (&mut Dice(seed << 32), seed % 3 > 0);
        let mut groups: Vec<Vec<_>> = Vec::new();
        for _ in 0..=dice.below(3) {
            let is_late = dice.below(4) == 0;
            let size = dice.pick(&[1, 1, 2]);
            groups.push((0..size).map(|_| Rule::generate(dice, is_layered, is_late, width > 10)).collect());
        }
        let mut board = Board { width, cells: vec![Cell::default(); width * height], is_layered };
        for cell in &mut board.cells {
            for kind in (0..KINDS.len()).filter(|_| dice.below(sparseness) == 0) {
                cell[layer(kind, is_layered)] = Some((kind, None));
            }
        }
        let (map, lua) = (board.map(), script(&groups, is_layered));
        let mut game = modded(&map, &[], &lua).unwrap_or_else(|problem| panic!("{problem}"));
        let (mut earlier, mut inputs) = (Vec::new(), Vec::new());
        for _ in 0..12 {
            let click = Input::Click { x: dice.below(width) as u16, y: dice.below(height) as u16 };
            let key = if is_layered { Input::Go(dice.pick(&Dir::ALL)) } else { Input::Tick };
            let (input, before) = (dice.pick(&[click, click, key, key, Input::Undo]), board.clone());
            if input == Input::Undo {
                board = earlier.pop().unwrap_or(board);
            } else if board.play(&groups, input).is_none() {
                break;
            }
            inputs.push(input);
            game.play(input).unwrap_or_else(|problem| panic!("seed {seed}: {problem}"));
            assert!(things_of(&game, width) == board.things(), "seed {seed}: {map} after {inputs:?}\n{lua}");
            if game.steps() > earlier.len() {
                changes += 1;
                earlier.push(before);
            }
        }
    }
    changes
}

#[test]
fn the_matcher_agrees_with_a_naive_one_on_small_boards() {
    assert!(compare(300, 5, 4, 5) > 1000);
}

#[test]
fn the_matcher_agrees_with_a_naive_one_where_it_looks_only_at_changes() {
    assert!(compare(60, 37, 30, 14) > 200);
}
