//! Reads a rule's text, and checks its shape.

use std::iter::Peekable;

use super::syntax::{Bracket, CellPattern, Line, Mistake, Modifier, Movements, Rule, Span, Term, Wish};
use crate::problem::did_you_mean;
use crate::world::Dir;

/// The longest text of a rule, in bytes.
const MAX_LENGTH: usize = 10_000;
/// How many times `...` can stand in one bracket.
pub const MAX_ELLIPSES: usize = 2;

const EXAMPLE: &str = "a rule looks like `[ > player | box ] -> [ > player | > box ]`";
const COMMANDS: [&str; 7] = ["again", "cancel", "checkpoint", "message", "restart", "sfx0", "win"];
const PREFIXES: [&str; 10] =
    ["late", "rigid", "random", "up", "down", "left", "right", "horizontal", "vertical", "orthogonal"];

/// Parses one rule, or one end of a loop. `is_name` tells names from commands that are spelt alike.
pub fn parse(text: &str, is_name: &dyn Fn(&str) -> bool) -> Result<Line, Mistake> {
    if text.len() > MAX_LENGTH {
        let message = format!("this rule is longer than the limit of {MAX_LENGTH} bytes");
        return Err(Mistake::new(&(0..0), message, "split it into several rules"));
    }
    match text.trim().to_lowercase().as_str() {
        "startloop" => Ok(Line::StartLoop),
        "endloop" => Ok(Line::EndLoop),
        _ => Parser { text, words: words(text).peekable(), is_name, rule: Rule::default() }.parse(),
    }
}

/// Splits a text at spaces, and around `[`, `|`, `]`, `->` and a leading `+`.
fn words(text: &str) -> impl Iterator<Item = Span> {
    let sign_length =
        |rest: &str| ["[", "|", "]", "->"].iter().find(|&sign| rest.starts_with(sign)).map(|it| it.len());
    let (mut at, first) = (0, text.len() - text.trim_start().len());
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let start = text.len() - rest.len();
        let ends_word =
            |&(at, sign): &(usize, char)| sign.is_whitespace() || sign_length(&rest[at..]).is_some();
        let length = match sign_length(rest) {
            Some(length) => length,
            None if start == first && rest.starts_with('+') => 1,
            None => rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at),
        };
        at = start + length;
        (length > 0).then_some(start..at)
    })
}

fn modifier(word: &str) -> Option<Modifier> {
    Some(match word {
        "no" => Modifier::No,
        "random" => Modifier::Random,
        "randomdir" => Modifier::RandomDir,
        "stationary" => Modifier::Wish(Wish::Stationary),
        "action" => Modifier::Wish(Wish::Action),
        ">" => Modifier::Relative(0),
        "v" => Modifier::Relative(1),
        "<" => Modifier::Relative(2),
        "^" => Modifier::Relative(3),
        "moving" => Modifier::AnyOf(Movements::Moving),
        "orthogonal" => Modifier::AnyOf(Movements::Orthogonal),
        "horizontal" => Modifier::AnyOf(Movements::Horizontal),
        "vertical" => Modifier::AnyOf(Movements::Vertical),
        "parallel" => Modifier::AnyOf(Movements::Parallel),
        "perpendicular" => Modifier::AnyOf(Movements::Perpendicular),
        _ => Modifier::Wish(Wish::Go(Dir::ALL.into_iter().find(|dir| dir.name() == word)?)),
    })
}

/// The directions that a word before a rule stands for, in the order in which they are tried.
fn directions(word: &str) -> Option<&'static [Dir]> {
    const ALL: &[Dir] = &[Dir::Up, Dir::Down, Dir::Left, Dir::Right];
    match word {
        "orthogonal" => Some(ALL),
        "vertical" => Some(&ALL[..2]),
        "horizontal" => Some(&ALL[2..]),
        _ => ALL.chunks(1).find(|dir| dir[0].name() == word),
    }
}

struct Parser<'a, W: Iterator> {
    text: &'a str,
    words: Peekable<W>,
    is_name: &'a dyn Fn(&str) -> bool,
    rule: Rule,
}

impl<W: Iterator<Item = Span>> Parser<'_, W> {
    fn parse(mut self) -> Result<Line, Mistake> {
        self.read_prefixes()?;
        self.rule.left = self.read_brackets(false)?;
        // A rule that only calls a mod's function needs no arrow.
        if self.next_if("->").is_some() {
            self.rule.right = self.read_brackets(true)?;
        } else if let Some(span) = self.words.next() {
            let message = format!("expected `->` or `[` here, not `{}`", &self.text[span.clone()]);
            return Err(Mistake::new(&span, message, EXAMPLE));
        }
        while let Some(span) = self.words.next() {
            if !self.read_command(&span) {
                return Err(self.unknown_command(&span));
            }
        }
        check_sides(&self.rule)?;
        Ok(Line::Rule(self.rule))
    }

    fn keyword(&self, span: &Span) -> String {
        self.text[span.clone()].to_lowercase()
    }

    fn next_if(&mut self, sign: &str) -> Option<Span> {
        self.words.next_if(|span| &self.text[span.clone()] == sign)
    }

    fn read_prefixes(&mut self) -> Result<(), Mistake> {
        while let Some(span) = self.words.next_if(|span| &self.text[span.clone()] != "[") {
            let word = self.keyword(&span);
            match word.as_str() {
                "+" => self.rule.plus = Some(span),
                "late" => self.rule.is_late = true,
                "rigid" => self.rule.is_rigid = true,
                "random" => self.rule.is_random = true,
                _ => match directions(&word) {
                    Some(directions) => self.rule.directions.extend(directions),
                    None => {
                        let advice = match crate::problem::nearest(&word, PREFIXES) {
                            Some(meant) => format!("did you mean `{meant}`?"),
                            None => EXAMPLE.to_owned(),
                        };
                        let message = format!("`{word}` cannot stand before a rule's first `[`");
                        return Err(Mistake::new(&span, message, advice));
                    }
                },
            }
        }
        if self.words.peek().is_none() {
            return Err(Mistake::new(&(0..self.text.len()), "this rule has no `[`", EXAMPLE));
        }
        if self.rule.directions.is_empty() {
            self.rule.directions.extend(directions("orthogonal").into_iter().flatten());
        }
        Ok(())
    }

    fn read_brackets(&mut self, is_right: bool) -> Result<Vec<Bracket>, Mistake> {
        let mut brackets = Vec::new();
        while let Some(open) = self.next_if("[") {
            let bracket = self.read_bracket(&open, is_right)?;
            check_ellipses(&bracket)?;
            brackets.push(bracket);
        }
        Ok(brackets)
    }

    fn read_bracket(&mut self, open: &Span, is_right: bool) -> Result<Bracket, Mistake> {
        let (mut cells, mut cell) = (Vec::new(), CellPattern::default());
        loop {
            let Some(span) = self.words.next().filter(|span| !matches!(&self.text[span.clone()], "[" | "->"))
            else {
                return Err(Mistake::new(open, "this `[` is never closed", "add a `]` after its last cell"));
            };
            let word = self.keyword(&span);
            match (word.as_str(), modifier(&word)) {
                ("|", _) => cells.push(std::mem::take(&mut cell)),
                ("]", _) => {
                    cells.push(cell);
                    return Ok(Bracket { span: open.start..span.end, cells });
                }
                ("...", _) => cell.ellipsis = Some(span),
                (_, Some(modifier)) => cell.terms.push(self.read_term(modifier, span)?),
                // PuzzleScript takes a command from inside the brackets of the right side too.
                _ if is_right && !(self.is_name)(&word) && word != "message" && self.read_command(&span) => {}
                _ => cell.terms.push(self.term(Modifier::None, span.clone(), span)),
            }
        }
    }

    /// Reads the name after a modifier.
    fn read_term(&mut self, first: Modifier, at: Span) -> Result<Term, Mistake> {
        let word = self.keyword(&at);
        let is_word = |span: &Span| !matches!(&self.text[span.clone()], "[" | "|" | "]" | "->" | "...");
        let Some(span) = self.words.next_if(is_word) else {
            let advice = format!("say what it is about, as in `{word} box`");
            return Err(Mistake::new(&at, format!("`{word}` needs a name after it"), advice));
        };
        let second = self.keyword(&span);
        if modifier(&second).is_some() {
            let advice = "a name takes one word before it. To rule out a movement, use `stationary` or a rule of its own";
            return Err(Mistake::new(&span, format!("`{second}` cannot follow `{word}`"), advice));
        }
        Ok(self.term(first, at, span))
    }

    fn term(&self, modifier: Modifier, modifier_span: Span, span: Span) -> Term {
        Term { modifier, modifier_span, name: self.text[span.clone()].to_owned(), span }
    }

    /// Takes a word as a command, and says whether it is one.
    fn read_command(&mut self, span: &Span) -> bool {
        let (word, commands) = (self.keyword(span), &mut self.rule.commands);
        match word.as_str() {
            "again" => commands.again = true,
            "cancel" => commands.cancel = true,
            "checkpoint" => commands.checkpoint = true,
            "restart" => commands.restart = true,
            "win" => commands.win = true,
            "message" => {
                commands.message = Some(self.text[span.end..].trim().into());
                while self.words.next().is_some() {}
            }
            _ => match (0..=10).find(|number| word == format!("sfx{number}")) {
                Some(number) => commands.sounds |= 1 << number,
                None => return false,
            },
        }
        true
    }

    fn unknown_command(&self, span: &Span) -> Mistake {
        match self.keyword(span).as_str() {
            "->" => Mistake::new(span, "a rule has only one `->`", "call `rule` once for each rule"),
            "[" => Mistake::new(span, "a `[` cannot follow a command", "put commands last"),
            "]" | "|" => Mistake::new(span, "this is outside any `[ ]`", EXAMPLE),
            "lose" => {
                let advice = "call it from an action: `rule(\"late [ player lava ]\", function() lose(\"Too hot.\") end)`";
                Mistake::new(span, "`lose` is not a command", advice)
            }
            word => Mistake::new(span, format!("unknown command `{word}`"), did_you_mean(word, COMMANDS)),
        }
    }
}

fn check_ellipses(bracket: &Bracket) -> Result<(), Mistake> {
    let ellipses =
        bracket.cells.iter().enumerate().filter_map(|(at, cell)| Some((at, cell, cell.ellipsis.as_ref()?)));
    for (count, (at, cell, span)) in ellipses.enumerate() {
        if !cell.terms.is_empty() {
            return Err(Mistake::new(
                span,
                "`...` must be alone in its cell",
                "write `[ player | ... | box ]`",
            ));
        }
        if at == 0 || at + 1 == bracket.cells.len() {
            let advice = "remove it: a pattern is looked for everywhere anyway";
            return Err(Mistake::new(span, "`...` must stand between two cells", advice));
        }
        if count == MAX_ELLIPSES {
            let message = format!("a bracket can have at most {MAX_ELLIPSES} of `...`");
            return Err(Mistake::new(span, message, "split the rule, and mark cells in between"));
        }
    }
    Ok(())
}

/// Checks that the two sides have one shape, and that each word is on a side where it has a meaning.
fn check_sides(rule: &Rule) -> Result<(), Mistake> {
    if let Some(last) = rule.right.last().filter(|_| rule.right.len() != rule.left.len()) {
        let message = format!(
            "the sides differ in their numbers of brackets: {} and {}",
            rule.left.len(),
            rule.right.len()
        );
        return Err(Mistake::new(&last.span, message, "give each `[ ]` on the left one on the right"));
    }
    for (left, right) in rule.left.iter().zip(&rule.right) {
        if left.cells.len() != right.cells.len() {
            let message =
                format!("the sides differ in length: {} and {} cells", left.cells.len(), right.cells.len());
            return Err(Mistake::new(
                &right.span,
                message,
                "give both as many `|`. An empty cell removes what matched",
            ));
        }
        for (before, after) in left.cells.iter().zip(&right.cells) {
            if let (Some(span), None) | (None, Some(span)) = (&before.ellipsis, &after.ellipsis) {
                let advice = "put `...` in the same place on both sides";
                return Err(Mistake::new(span, "this `...` is on one side only", advice));
            }
        }
    }
    for term in rule.left.iter().flat_map(|bracket| &bracket.cells).flat_map(|cell| &cell.terms) {
        if matches!(term.modifier, Modifier::Random | Modifier::RandomDir) {
            let advice = "to apply a rule at one random place, write `random` before its first `[`";
            return Err(Mistake::new(&term.modifier_span, "this word belongs on the right side", advice));
        }
        if rule.is_late && term.modifier.is_movement() {
            let advice = "remove the movement, or the word `late`";
            return Err(Mistake::new(
                &term.modifier_span,
                "nothing is moving when a `late` rule runs",
                advice,
            ));
        }
    }
    Ok(())
}
