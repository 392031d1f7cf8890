//! Which key means what.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use toml_edit::{Array, Document, DocumentMut, Item};

use super::action::{Action, BINDABLE, ModAction, ModControls, PAGE_KEYS};
use super::device::Device;
use super::key::{Key, Press};
use crate::files::Files;
use crate::language::translated;
use crate::problem::{Problem, Source, did_you_mean, nearest};

/// The table of `keys.toml` for the actions that mods name.
const MOD_TABLE: &str = "actions";
/// Keys without a usual meaning, for those actions.
const SPARE: &str = "Q E F G J K U O F3 F4 F6 F7 F8 F9 F10 F12";

/// The keys in force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    /// The player's own, which beat the others.
    chosen: Vec<(Key, Action)>,
    usual: Vec<(Key, Action)>,
    /// The player's own for mods' actions, by name. They count only in a level that has the action.
    chosen_for_mods: BTreeMap<String, Vec<Key>>,
    mod_actions: Vec<ModAction>,
    /// Whether the browser's own keys are left out.
    is_in_page: bool,
    /// What the game does not offer. It has no keys, and no buttons.
    pub withheld: Vec<Action>,
    /// The device whose controls texts name.
    pub device: Device,
    /// The level is a hub, where the action key enters a level.
    pub is_on_hub: bool,
}

impl Default for Keymap {
    fn default() -> Self {
        let bindings = BINDABLE
            .iter()
            .flat_map(|&(action, _, keys, _)| keys.split(' ').map(move |key| (usual_key(key), action)));
        Self {
            chosen: Vec::new(),
            usual: bindings.collect(),
            chosen_for_mods: BTreeMap::new(),
            mod_actions: Vec::new(),
            is_in_page: false,
            withheld: Vec::new(),
            device: Device::default(),
            is_on_hub: false,
        }
    }
}

impl Keymap {
    /// The usual keys of an exported page.
    pub fn for_page() -> Self {
        let mut keymap = Self { is_in_page: true, ..Self::default() };
        keymap.usual.retain(|(key, _)| !key.is_browser_key());
        for &(action, keys) in PAGE_KEYS {
            for key in keys.split(' ').map(usual_key) {
                keymap.usual.retain(|(taken, _)| *taken != key);
                keymap.usual.push((key, action));
            }
        }
        keymap
    }

    pub fn offers(&self, action: Action) -> bool {
        !self.withheld.contains(&action)
    }

    /// The text of a file of keys, which need not exist.
    pub fn source(files: &dyn Files, path: &Path) -> Result<Arc<Source>, Problem> {
        match files.read(path, u64::MAX) {
            Ok(bytes) => Ok(Source::decode(path, &bytes).0),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Source::new(path, ""))
            }
            Err(error) => Err(Problem::in_file(path, format!("cannot be read: {error}"))),
        }
    }

    /// Such a text with one action given a key, which any other action then loses, or else its usual keys.
    pub fn rebound(source: &Source, action: Action, press: Option<&Press>) -> Result<String, Problem> {
        Self::parse(source)?;
        let mut document: DocumentMut = source.text.parse().unwrap_or_default();
        let name = BINDABLE.iter().find(|binding| binding.0 == action).map_or("", |binding| binding.1);
        let Some(press) = press else {
            document.remove(name);
            return Ok(document.to_string());
        };
        let text = [(press.ctrl, "Ctrl+"), (press.shift, "Shift+"), (true, &press.label)]
            .map(|(is_there, part)| if is_there { part } else { "" })
            .concat();
        let key = Key::parse(&text)?;
        for (_, item) in document.iter_mut() {
            let (others, count) = texts(item).map_or((Array::new(), 0), |texts| {
                (
                    texts
                        .iter()
                        .copied()
                        .filter(|text| Key::parse(text).ok().as_ref() != Some(&key))
                        .collect(),
                    texts.len(),
                )
            });
            if others.len() < count {
                *item = toml_edit::value(others);
            }
        }
        document[name] = toml_edit::value(text);
        Ok(document.to_string())
    }

    /// Such a text with every line made a comment, which brings back all usual keys and loses nothing.
    pub fn reset(source: &Source) -> String {
        let is_setting = |line: &str| !line.trim().is_empty() && !line.starts_with('#');
        source.text.lines().flat_map(|line| [if is_setting(line) { "# " } else { "" }, line, "\n"]).collect()
    }

    /// The usual keys with the changes in such a text.
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        Self::default().with_changes(source)
    }

    /// The usual keys of this keymap's platform, with the changes in such a text.
    pub fn with_changes(&self, source: &Source) -> Result<Self, Problem> {
        let line = |span: Option<std::ops::Range<usize>>| source.line_of(span.unwrap_or_default().start);
        let document = Document::parse(source.text.as_str())
            .map_err(|error| source.problem(line(error.span()), error.message().trim()))?;
        let problem = |item: &Item, message: &str| source.problem(line(item.span()), message);
        // An action's keys, none of which the player has given to another.
        let keys_in = |item: &Item, keymap: &Self| -> Result<Vec<Key>, Problem> {
            let texts =
                texts(item).ok_or_else(|| problem(item, r#"write keys in quotes, as in ["U", "Ctrl+Z"]"#))?;
            let read = |text| match Key::parse(text) {
                Err(fault) => Err(problem(item, fault.message()).advise_as(&fault)),
                Ok(key) if keymap.chosen.iter().any(|(taken, _)| *taken == key) => {
                    Err(problem(item, &format!("`{text}` is given to two actions")))
                }
                Ok(key) => Ok(key),
            };
            texts.into_iter().map(read).collect()
        };
        let mut keymap = if self.is_in_page { Self::for_page() } else { Self::default() };
        for (name, item) in document.iter().filter(|&(name, _)| name != MOD_TABLE) {
            let Some(&(action, ..)) = BINDABLE.iter().find(|binding| binding.1 == name) else {
                let names = || BINDABLE.iter().map(|binding| binding.1).chain([MOD_TABLE]);
                let advice = did_you_mean(name, names()).map(|advice| match nearest(name, names()) {
                    Some(_) => advice,
                    None => format!("put a mod's own action under `[{MOD_TABLE}]`, or {advice}"),
                });
                return Err(problem(item, &format!("there is no action `{name}`")).advise(advice));
            };
            let keys = keys_in(item, &keymap)?;
            // An earlier release let players choose keys that a page now leaves alone.
            if keys.is_empty() || keys.iter().any(|key| keymap.can_use(key)) {
                keymap.choose(action, &keys);
            }
        }
        if let Some(item) = document.get(MOD_TABLE) {
            let misuse =
                || problem(item, &format!(r#"write `[{MOD_TABLE}]`, and below it lines such as turn = "E""#));
            for (name, item) in item.as_table_like().ok_or_else(misuse)?.iter() {
                keymap.chosen_for_mods.insert(name.to_lowercase(), keys_in(item, &keymap)?);
            }
        }
        Ok(keymap)
    }

    /// The keys in a level with these mods. An action gets the player's keys, else the one that its mod
    /// suggests, else a spare one. Only the player's can take a key from another action.
    pub fn with_mods(&self, mods: &ModControls) -> Self {
        let mut keymap = Self { mod_actions: mods.actions.clone(), ..self.clone() };
        let mut keyless: Vec<_> = (0..).map(Action::Named).zip(&mods.actions).collect();
        keyless.retain(|&(action, named)| {
            let Some(wanted) = self.chosen_for_mods.get(&named.name) else { return true };
            let is_free = |key: &&Key| keymap.chosen.iter().all(|(taken, _)| taken != *key);
            let keys: Vec<_> = wanted.iter().filter(is_free).cloned().collect();
            keymap.choose(action, &keys);
            keys.is_empty() && !wanted.is_empty()
        });
        keyless.retain(|&(action, named)| !named.key.iter().any(|key| keymap.offer(key, action, mods)));
        for (action, _) in keyless {
            _ = SPARE.split(' ').any(|key| keymap.offer(key, action, mods));
        }
        keymap
    }

    /// Why mods do not get the keys that they suggest, even from a player who has changed none.
    pub fn warnings(mods: &ModControls) -> Vec<String> {
        let keymap = Self::default().with_mods(mods);
        let warning = |(action, named): (Action, &ModAction)| {
            let text = named.key.as_ref()?;
            let why = match Key::parse(text) {
                Err(fault) => fault.message().to_owned(),
                Ok(key) if keymap.usual.contains(&(key.clone(), action)) => return None,
                Ok(_) => format!("the key `{text}` is taken"),
            };
            let key = keymap.names(action).next().unwrap_or_else(|| "no key".into());
            Some(format!("{why}, so the action `{}` gets {key}", named.name))
        };
        (0..).map(Action::Named).zip(&mods.actions).filter_map(warning).collect()
    }

    fn can_use(&self, key: &Key) -> bool {
        !(self.is_in_page && key.is_browser_key())
    }

    /// Makes these an action's only keys, at the cost of any usual meaning.
    fn choose(&mut self, action: Action, keys: &[Key]) {
        let is_wanted = |taken: &Key| keys.iter().any(|key| taken == key || *taken == key.on_qwerty());
        self.usual.retain(|(taken, bound)| *bound != action && !is_wanted(taken));
        self.chosen.extend(keys.iter().map(|key| (key.clone(), action)));
    }

    /// Gives an action a key if there is such a key and it is free, and says whether it did.
    fn offer(&mut self, text: &str, action: Action, mods: &ModControls) -> bool {
        let Ok(key) = Key::parse(text) else { return false };
        let is_taken = !self.can_use(&key)
            || mods.has_selection && key.selects_piece()
            || self.chosen.iter().chain(&self.usual).any(|(taken, _)| taken.on_qwerty() == key.on_qwerty());
        if !is_taken {
            self.usual.push((key, action));
        }
        !is_taken
    }

    /// The meaning of a key press. A label beats a position. Escape opens the menu, unless it has another meaning.
    pub fn action(&self, press: &Press) -> Option<Action> {
        let (&Press { ref label, ctrl, shift, .. }, keys) = (press, press.keys());
        let among = |bindings: &[(Key, Action)]| {
            keys.iter()
                .flatten()
                .find_map(|key| bindings.iter().find(|(known, _)| known == key))
                .map(|&(_, action)| action)
        };
        let piece = label.parse().ok().filter(|_| Key::labelled(label, ctrl, shift).selects_piece());
        let piece = piece.map(|sign: char| Action::Piece(sign, press.position.filter(|_| !sign.is_ascii())));
        let usual = among(&self.usual);
        let named = usual.filter(|action| matches!(action, Action::Named(_)));
        among(&self.chosen)
            .or(named)
            .or(piece)
            .or(usual)
            .or(press.menu_action().filter(|&action| action == Action::Menu))
    }

    /// The actions that the level's mods have named.
    pub fn mod_actions(&self) -> impl Iterator<Item = Action> + use<> {
        (0..self.mod_actions.len()).map(Action::Named)
    }

    /// The one with a name.
    pub fn mod_action(&self, name: &str) -> Option<Action> {
        self.mod_actions.iter().position(|named| named.name == name).map(Action::Named)
    }

    /// What the help and the buttons call an action.
    pub fn label(&self, action: Action) -> String {
        match action {
            Action::Named(at) => self.mod_actions.get(at).map(|it| translated(&it.label)).unwrap_or_default(),
            _ => action.label(),
        }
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

fn usual_key(text: &str) -> Key {
    Key::parse(text).expect("a test reads the usual keys")
}

/// One text, or a list of them.
fn texts(item: &Item) -> Option<Vec<&str>> {
    match item.as_array() {
        Some(list) => list.iter().map(|value| value.as_str()).collect(),
        None => Some(vec![item.as_str()?]),
    }
}
