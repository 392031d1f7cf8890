//! Which key means what.

use std::io::ErrorKind;
use std::path::Path;

use toml_edit::{Document, Item};

use super::action::{Action, BINDABLE};
use super::key::{Key, Press};
use crate::files::Files;
use crate::problem::{Problem, Source, did_you_mean};

/// The keys in force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    /// The player's own, which beat the others.
    chosen: Vec<(Key, Action)>,
    usual: Vec<(Key, Action)>,
}

impl Default for Keymap {
    fn default() -> Self {
        let usual = |key| Key::parse(key).expect("a test reads the usual keys");
        let bindings = BINDABLE
            .iter()
            .flat_map(|&(action, _, keys, _)| keys.split(' ').map(move |key| (usual(key), action)));
        Self { chosen: Vec::new(), usual: bindings.collect() }
    }
}

impl Keymap {
    /// The usual keys with the changes in a file, which need not exist.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Problem> {
        match files.read(path, u64::MAX) {
            Ok(bytes) => Self::parse(&Source::decode(path, &bytes).0),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Self::default())
            }
            Err(error) => Err(Problem::in_file(path, format!("cannot be read: {error}"))),
        }
    }

    pub(super) fn parse(source: &Source) -> Result<Self, Problem> {
        let line = |span: Option<std::ops::Range<usize>>| source.line_of(span.unwrap_or_default().start);
        let document = Document::parse(source.text.as_str())
            .map_err(|error| source.problem(line(error.span()), error.message().trim()))?;
        let Self { mut chosen, mut usual } = Self::default();
        for (name, item) in document.iter() {
            let problem = |message: &str| source.problem(line(item.span()), message);
            let Some(&(action, ..)) = BINDABLE.iter().find(|binding| binding.1 == name) else {
                let advice = did_you_mean(name, BINDABLE.iter().map(|binding| binding.1));
                return Err(problem(&format!("there is no action `{name}`")).advise(advice));
            };
            usual.retain(|&(_, bound)| bound != action);
            for text in
                texts(item).ok_or_else(|| problem(r#"write keys in quotes, as in ["U", "Ctrl+Z"]"#))?
            {
                let key = Key::parse(text).map_err(|fault| problem(fault.message()).advise_as(&fault))?;
                if chosen.iter().any(|(taken, by)| *taken == key && *by != action) {
                    return Err(problem(&format!("`{text}` is given to two actions")));
                }
                usual.retain(|(taken, _)| *taken != key && *taken != key.on_qwerty());
                chosen.push((key, action));
            }
        }
        Ok(Self { chosen, usual })
    }

    /// The meaning of a key press. A label beats a position.
    pub fn action(&self, press: &Press) -> Option<Action> {
        let &Press { ref label, position, ctrl, shift } = press;
        // Keyboards for other scripts have the Latin letters printed on them too.
        let latin = position
            .filter(|_| !label.is_ascii())
            .map(|latin| Key::labelled(&latin.to_string(), ctrl, shift));
        let keys =
            [Some(Key::labelled(label, ctrl, shift)), latin, position.map(|at| Key::placed(at, ctrl, shift))];
        let among = |bindings: &[(Key, Action)]| {
            keys.iter()
                .flatten()
                .find_map(|key| bindings.iter().find(|(known, _)| known == key))
                .map(|&(_, action)| action)
        };
        let is_piece = |key: &char| !ctrl && (key.is_ascii_digit() || key.is_alphabetic() && shift);
        among(&self.chosen)
            .or_else(|| label.parse().ok().filter(is_piece).map(Action::Piece))
            .or_else(|| among(&self.usual))
    }

    /// The names of an action's keys.
    pub fn names(&self, action: Action) -> impl Iterator<Item = String> {
        self.chosen
            .iter()
            .chain(&self.usual)
            .filter(move |(_, bound)| *bound == action)
            .map(|(key, _)| key.to_string())
    }

    /// The name of its first key, or a dash if it has none.
    pub fn name(&self, action: Action) -> String {
        self.names(action).next().unwrap_or_else(|| "–".into())
    }
}

/// One text, or a list of them.
fn texts(item: &Item) -> Option<Vec<&str>> {
    match item.as_array() {
        Some(list) => list.iter().map(|value| value.as_str()).collect(),
        None => Some(vec![item.as_str()?]),
    }
}
