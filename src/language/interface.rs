//! Reads a game's Fluent file, and checks it against the English interface.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::{Language, bundled, catalog};
use crate::problem::{Problem, Source, did_you_mean, nearest};

/// How many brackets one message may have open. The parser recurses for each.
const DEEPEST_NESTING: usize = 32;

/// The messages that could be parsed, and what is wrong with the file.
pub fn read_interface(source: &Source, language: Language) -> (Option<Rc<FluentResource>>, Vec<Problem>) {
    if let Some(line) = too_deep(source) {
        return (
            None,
            vec![source.problem(line, format!("more than {DEEPEST_NESTING} brackets are open here"))],
        );
    }
    let (messages, errors) = match FluentResource::try_new(source.text.clone()) {
        Ok(messages) => (messages, Vec::new()),
        Err(partly_read) => partly_read,
    };
    let messages = Rc::new(messages);
    let mut faults = message_faults(source, language, &messages);
    for error in errors {
        // The parser may notice a missing bracket only at the start of the next message.
        let entry = error.slice.unwrap_or(error.pos.clone());
        let line = source.line_of(error.pos.start.min(entry.end.saturating_sub(1)).max(entry.start));
        faults.push(source.problem(line, format!("this is not valid Fluent: {}", error.kind)));
    }
    faults.sort_by_key(Problem::line);
    (Some(messages), faults)
}

fn too_deep(source: &Source) -> Option<usize> {
    let mut depth = 0_usize;
    for (line, number) in source.text.lines().zip(1..) {
        if line.starts_with(char::is_alphabetic) && line.contains('=') {
            depth = 0;
        }
        for character in line.chars() {
            match character {
                '{' | '(' => depth += 1,
                '}' | ')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > DEEPEST_NESTING {
                return Some(number);
            }
        }
    }
    None
}

fn message_faults(source: &Source, language: Language, messages: &Rc<FluentResource>) -> Vec<Problem> {
    let english = FluentResource::try_new(bundled::interface(Language::english()));
    let english = english.expect("a test parses every file");
    let (known, bundle) = (variables_by_id(&english), catalog::bundle(language, messages.clone()));
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for (line, number) in source.text.lines().zip(1..) {
        if let Some((id, _)) = line.split_once('=') {
            lines.entry(id.trim_end()).or_default().push(number);
        }
    }
    let mut faults = Vec::new();
    for (id, used) in variables_by_id(messages) {
        let lines = lines.get(id).map_or(&[1][..], Vec::as_slice);
        let fault = |message: String| source.problem(lines[0], message);
        if let Some(&again) = lines.get(1) {
            faults.push(source.problem(again, format!("`{id}` is already on line {}", lines[0])));
        }
        let Some(given) = known.get(id) else {
            let advice = nearest(id, known.keys())
                .map_or("`gridmoon texts` lists them".into(), |meant| format!("did you mean `{meant}`?"));
            faults.push(fault(format!("the interface has no message `{id}`")).advise(advice));
            continue;
        };
        if let Some(unknown) = used.difference(given).next() {
            let advice = did_you_mean(unknown, given);
            faults.push(fault(format!("the message `{id}` has no variable `${unknown}`")).advise(advice));
            continue;
        }
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
            faults.push(fault(format!("the message `{id}` has no text")));
            continue;
        };
        // These numbers reach each plural category of most languages, and so each variant's references.
        let mut errors = Vec::new();
        for number in [0, 1, 2, 3, 11, 100] {
            let values = FluentArgs::from_iter(given.iter().map(|&name| (name, number)));
            bundle.format_pattern(pattern, Some(&values), &mut errors);
        }
        if let Some(error) = errors.first() {
            faults.push(fault(format!("the message `{id}` cannot be shown: {error}")));
        }
    }
    faults
}

/// Each message's id, with the variables that it uses.
pub(super) fn variables_by_id(messages: &FluentResource) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut found = BTreeMap::new();
    for entry in messages.entries() {
        if let Entry::Message(message) = entry {
            let variables = found.entry(message.id.name).or_default();
            if let Some(pattern) = &message.value {
                add_variables_of_pattern(pattern, variables);
            }
        }
    }
    found
}

fn add_variables_of_pattern<'a>(pattern: &Pattern<&'a str>, found: &mut BTreeSet<&'a str>) {
    for element in &pattern.elements {
        if let PatternElement::Placeable { expression } = element {
            add_variables(expression, found);
        }
    }
}

fn add_variables<'a>(expression: &Expression<&'a str>, found: &mut BTreeSet<&'a str>) {
    let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
    match inline {
        InlineExpression::VariableReference { id } => found.extend([id.name]),
        InlineExpression::Placeable { expression } => add_variables(expression, found),
        _ => {}
    }
    if let Expression::Select { variants, .. } = expression {
        for variant in variants {
            add_variables_of_pattern(&variant.value, found);
        }
    }
}
