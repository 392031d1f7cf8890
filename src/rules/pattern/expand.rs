//! Expands a rule into its variants: one for each direction, each movement that a word such as `moving` stands for, and
//! each kind that an alias stands for. Their order is PuzzleScript's, since it can decide what a rule does.

use super::names::{Alias, Meaning, Names};
use super::syntax::{Bracket, Mistake, Modifier, Movements, Rule, Span, Wish};
use crate::problem::did_you_mean;
use crate::world::{Dir, Vocabulary};

/// A term whose name has been looked up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub modifier: Modifier,
    pub meaning: Meaning,
}

/// One cell of a rule, on both of its sides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellRule {
    pub bracket: usize,
    pub is_ellipsis: bool,
    pub left: Vec<Item>,
    pub right: Vec<Item>,
}

/// A rule that is read in one direction. In a variant, no movement is relative or stands for several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expanded {
    pub dir: Dir,
    pub cells: Vec<CellRule>,
    /// The brackets are read backwards, so that a rule and its mirror image are the same variant.
    pub is_reversed: bool,
}

/// Where an item is: the index of its cell, and its index on its side of that.
type Place = (usize, usize);

/// A left item that stands for several, with the right items that take the same value.
struct Choice {
    left: Place,
    right: Vec<Place>,
    values: Vec<Value>,
}

enum Value {
    Modifier(Modifier),
    Meaning(Meaning),
}

pub struct Expander<'a> {
    pub rule: &'a Rule,
    pub names: &'a Names,
    pub vocabulary: &'a Vocabulary,
}

impl Expander<'_> {
    /// The rule's variants, unless there are more than `limit`.
    pub fn expand(&self, limit: usize) -> Result<Vec<Expanded>, Mistake> {
        let cells = self.look_up()?;
        let items = || cells.iter().flat_map(|cell| cell.left.iter().chain(&cell.right));
        let is_relative = |item: &Item| {
            use Movements::{Parallel, Perpendicular};
            matches!(item.modifier, Modifier::Relative(_) | Modifier::AnyOf(Parallel | Perpendicular))
        };
        let has_direction = cells.len() > self.rule.left.len() || items().any(is_relative);
        let mut variants = Vec::new();
        for &dir in &self.rule.directions[..if has_direction { self.rule.directions.len() } else { 1 }] {
            let oriented = orient(cells.clone(), dir);
            let mut choices = self.movement_choices(&oriented.cells, dir)?;
            choices.extend(self.kind_choices(&oriented.cells)?);
            let count =
                choices.iter().fold(1, |count: usize, choice| count.saturating_mul(choice.values.len()));
            if count > limit - variants.len() {
                let message = "this rule stands for too many combinations of kinds and movements";
                return Err(Mistake::new(&self.rule.left[0].span, message, "split it into simpler rules"));
            }
            variants.extend((0..count).map(|number| choose(oriented.clone(), &choices, number)));
        }
        if !self.rule.is_late {
            for cell in variants.iter_mut().flat_map(|variant| &mut variant.cells) {
                self.stop_new_things(cell);
            }
        }
        Ok(variants)
    }

    /// Makes a right kind without a movement `stationary`, if the left side names nothing of its collision layer in the cell.
    fn stop_new_things(&self, CellRule { left, right, .. }: &mut CellRule) {
        let layers = &self.names.layers;
        let is_named = |layer| {
            left.iter().any(|item| match &item.meaning {
                Meaning::Kind(kind) => layers.get(kind) == Some(layer),
                Meaning::Alias(Alias::Any(kinds) | Alias::All(kinds)) => {
                    kinds.iter().any(|kind| layers.get(kind) == Some(layer))
                }
                // A trait can match a thing of any layer.
                Meaning::Trait(_) => true,
            })
        };
        for item in right {
            if let (Modifier::None, Meaning::Kind(kind)) = (item.modifier, &item.meaning)
                && layers.get(kind).is_some_and(|layer| !is_named(layer))
            {
                item.modifier = Modifier::Wish(Wish::Stationary);
            }
        }
    }

    fn look_up(&self) -> Result<Vec<CellRule>, Mistake> {
        let mut cells = Vec::new();
        for (bracket, left) in self.rule.left.iter().enumerate() {
            let right = self.rule.right.get(bracket).unwrap_or(left);
            for (at, cell) in left.cells.iter().enumerate() {
                let (left, right) = (self.items(left, at)?, self.items(right, at)?);
                cells.push(CellRule { bracket, is_ellipsis: cell.ellipsis.is_some(), left, right });
            }
        }
        Ok(cells)
    }

    /// The items of a cell. An alias for kinds together becomes one item for each.
    fn items(&self, bracket: &Bracket, at: usize) -> Result<Vec<Item>, Mistake> {
        let mut items = Vec::new();
        for term in &bracket.cells[at].terms {
            let modifier = term.modifier;
            match self.names.meaning(&term.name, self.vocabulary) {
                None => return Err(self.unknown(&term.name, &term.span)),
                Some(Meaning::Alias(Alias::All(_))) if modifier == Modifier::No => {
                    let message =
                        format!("`no` cannot rule out `{}`, which is several kinds together", term.name);
                    return Err(Mistake::new(
                        &term.span,
                        message,
                        "rule out one of them in each of several rules",
                    ));
                }
                Some(Meaning::Alias(Alias::All(kinds))) => {
                    items.extend(kinds.iter().map(|&kind| Item { modifier, meaning: Meaning::Kind(kind) }));
                }
                Some(meaning) => items.push(Item { modifier, meaning }),
            }
        }
        Ok(items)
    }

    fn unknown(&self, name: &str, span: &Span) -> Mistake {
        let known = self.vocabulary.tags().map(|tag| self.vocabulary.name(tag));
        let advice = match (name.strip_prefix(['>', '<', '^']), name.to_lowercase().as_str()) {
            (Some(rest), _) => Some(format!("put a space after the arrow: `{} {rest}`", &name[..1])),
            (_, "not") => Some("write `no`, as in `no box`".to_owned()),
            (_, "and") => Some("put only a space between the names, as in `box goal`".to_owned()),
            (_, "or") => Some("declare an `alias` with `any`, or write a rule for each name".to_owned()),
            (_, ".." | "...." | "…") => Some("write three dots: `...`".to_owned()),
            _ => did_you_mean(name, known.chain(self.names.aliases.keys().map(String::as_str))),
        };
        Mistake::new(span, format!("unknown kind or trait `{name}`"), advice)
    }

    /// A choice for each left word such as `moving`, those of the last cell first.
    fn movement_choices(&self, cells: &[CellRule], dir: Dir) -> Result<Vec<Choice>, Mistake> {
        let mut choices = Vec::new();
        for (cell, rule) in cells.iter().enumerate().rev() {
            for (at, item) in rule.left.iter().enumerate() {
                if let Modifier::AnyOf(word) = item.modifier {
                    let values = wishes(word, dir).iter().map(|&wish| Value::Modifier(Modifier::Wish(wish)));
                    choices.push(Choice { left: (cell, at), right: Vec::new(), values: values.collect() });
                }
            }
        }
        for (place, item) in
            right_items(cells).filter(|(_, item)| matches!(item.modifier, Modifier::AnyOf(_)))
        {
            let source = find_source(&choices, cells, place, |left| left == item)
                .or_else(|| find_only(&choices, cells, |left| left.modifier == item.modifier));
            let Some(source) = source else {
                let advice = "use the same word on the left: in the same cell, or just once";
                let span = self.right_span(|modifier, _| modifier == item.modifier);
                return Err(Mistake::new(&span, "it is not clear which movement this stands for", advice));
            };
            choices[source].right.push(place);
        }
        Ok(choices)
    }

    /// A choice for each left alias, unless one test finds the thing and the right side need not know its kind.
    fn kind_choices(&self, cells: &[CellRule]) -> Result<Vec<Choice>, Mistake> {
        let is_placed = |item: &Item| !matches!(item.modifier, Modifier::No | Modifier::Random);
        let has = |items: &[Item], meaning: &Meaning| {
            items.iter().any(|it| is_placed(it) && it.meaning == *meaning)
        };
        let is_carried =
            |meaning: &Meaning| cells.iter().any(|it| has(&it.right, meaning) && !has(&it.left, meaning));
        let mut choices = Vec::new();
        for (cell, rule) in cells.iter().enumerate() {
            for (at, item) in rule.left.iter().enumerate().filter(|(_, item)| is_placed(item)) {
                if let Meaning::Alias(Alias::Any(kinds)) = &item.meaning
                    && (self.names.common_layer(kinds).is_none() || is_carried(&item.meaning))
                {
                    let values = kinds.iter().map(|&kind| Value::Meaning(Meaning::Kind(kind))).collect();
                    choices.push(Choice { left: (cell, at), right: Vec::new(), values });
                }
            }
        }
        for (place, item) in right_items(cells).filter(|(_, item)| is_placed(item)) {
            let is_same = |left: &Item| is_placed(left) && left.meaning == item.meaning;
            let is_clear = match (&item.meaning, find_source(&choices, cells, place, is_same)) {
                (Meaning::Kind(_), _) => true,
                (_, Some(source)) => {
                    choices[source].right.push(place);
                    true
                }
                (meaning, None) => {
                    let matched =
                        cells.iter().flat_map(|cell| &cell.left).filter(|left| is_same(left)).count();
                    has(&cells[place.0].left, meaning) || matches!(meaning, Meaning::Trait(_)) && matched == 1
                }
            };
            if !is_clear {
                let span =
                    self.right_span(|modifier, meaning| modifier != Modifier::No && *meaning == item.meaning);
                let advice = "name a kind, or use this name on the left: in the same cell, or just once";
                return Err(Mistake::new(&span, "it is not clear which kind this stands for", advice));
            }
        }
        Ok(choices)
    }

    /// Where the first right term that passes a test is written.
    fn right_span(&self, test: impl Fn(Modifier, &Meaning) -> bool) -> Span {
        let terms = self.rule.right.iter().flat_map(|bracket| &bracket.cells).flat_map(|cell| &cell.terms);
        for term in terms {
            if self.names.meaning(&term.name, self.vocabulary).is_some_and(|it| test(term.modifier, &it)) {
                return term.modifier_span.start..term.span.end;
            }
        }
        self.rule.left[0].span.clone()
    }
}

/// Makes a rule's relative movements absolute. One that is read up or left is reversed, unless it has a `...`, which is
/// searched from its first cell.
fn orient(mut cells: Vec<CellRule>, dir: Dir) -> Expanded {
    for item in cells.iter_mut().flat_map(|cell| cell.left.iter_mut().chain(&mut cell.right)) {
        if let Modifier::Relative(quarters) = item.modifier {
            item.modifier = Modifier::Wish(Wish::Go(dir.turned(quarters)));
        }
    }
    let is_reversed = matches!(dir, Dir::Up | Dir::Left) && !cells.iter().any(|cell| cell.is_ellipsis);
    if is_reversed {
        for bracket in cells.chunk_by_mut(|one, other| one.bracket == other.bracket) {
            bracket.reverse();
        }
    }
    Expanded { dir: if is_reversed { dir.back() } else { dir }, cells, is_reversed }
}

/// What a word for several movements stands for, in a rule that is read in a direction.
fn wishes(word: Movements, dir: Dir) -> &'static [Wish] {
    const ALL: &[Wish] =
        &[Wish::Go(Dir::Up), Wish::Go(Dir::Down), Wish::Go(Dir::Left), Wish::Go(Dir::Right), Wish::Action];
    let is_vertical = matches!(dir, Dir::Up | Dir::Down);
    match (word, is_vertical) {
        (Movements::Moving, _) => ALL,
        (Movements::Orthogonal, _) => &ALL[..4],
        (Movements::Vertical, _) | (Movements::Parallel, true) | (Movements::Perpendicular, false) => {
            &ALL[..2]
        }
        _ => &ALL[2..4],
    }
}

fn right_items(cells: &[CellRule]) -> impl Iterator<Item = (Place, &Item)> {
    let of_cells = cells.iter().enumerate();
    of_cells.flat_map(|(cell, rule)| rule.right.iter().enumerate().map(move |(at, item)| ((cell, at), item)))
}

/// The choice that a right item takes its value from: one in the same cell that passes a test, or else the only one.
fn find_source(
    choices: &[Choice],
    cells: &[CellRule],
    place: Place,
    test: impl Fn(&Item) -> bool,
) -> Option<usize> {
    let is_beside =
        |&Choice { left: (cell, at), .. }: &Choice| cell == place.0 && test(&cells[cell].left[at]);
    choices.iter().position(is_beside).or_else(|| find_only(choices, cells, test))
}

fn find_only(choices: &[Choice], cells: &[CellRule], test: impl Fn(&Item) -> bool) -> Option<usize> {
    let mut found =
        (0..choices.len()).filter(|&index| test(&cells[choices[index].left.0].left[choices[index].left.1]));
    found.next().filter(|_| found.next().is_none())
}

/// The variant with a number. The last choice changes fastest.
fn choose(mut variant: Expanded, choices: &[Choice], mut number: usize) -> Expanded {
    for choice in choices.iter().rev() {
        let assign = |item: &mut Item| match &choice.values[number % choice.values.len()] {
            Value::Modifier(modifier) => item.modifier = *modifier,
            Value::Meaning(meaning) => item.meaning = meaning.clone(),
        };
        assign(&mut variant.cells[choice.left.0].left[choice.left.1]);
        for &(cell, at) in &choice.right {
            assign(&mut variant.cells[cell].right[at]);
        }
        number /= choice.values.len();
    }
    variant
}
