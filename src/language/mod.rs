//! The language in use on this thread, and the window's texts in it.

pub mod bundled;
mod catalog;
mod interface;
mod tag;
#[cfg(test)]
mod tests;
mod translations;

use std::cell::RefCell;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentValue};

use catalog::Catalog;
pub use interface::read_interface;
pub use tag::Language;
pub use translations::{Translation, Translations};

thread_local! {
    static CURRENT: RefCell<Current> = RefCell::new(Current {
        preferred: Vec::new(),
        game: Rc::default(),
        catalog: Catalog::new(Language::english(), &Translations::default()),
    });
}

struct Current {
    preferred: Vec<Language>,
    game: Rc<Translations>,
    /// Of the game's language that best suits the player.
    catalog: Catalog,
}

/// A text in the language in use: `t!("level-of", number = 3, count = 9)`.
macro_rules! t {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::text($id, [$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use t;

/// Sets the player's languages, the best first.
pub fn prefer(languages: Vec<Language>) {
    CURRENT.with_borrow_mut(|current| {
        let language = current.game.choose(&languages);
        if language != current.catalog.language {
            current.catalog = Catalog::new(language, &current.game);
        }
        current.preferred = languages;
    });
}

/// Sets the game whose languages are on offer.
pub fn use_translations(game: Rc<Translations>) {
    CURRENT.with_borrow_mut(|current| {
        if !Rc::ptr_eq(&game, &current.game) {
            current.catalog = Catalog::new(game.choose(&current.preferred), &game);
            current.game = game;
        }
    });
}

pub fn in_use() -> Language {
    CURRENT.with_borrow(|current| current.catalog.language)
}

/// Words of the game or of a bundled mod in the language in use. Other text stays as it is.
pub fn translated(words: &str) -> String {
    CURRENT.with_borrow(|current| current.catalog.text(words).unwrap_or(words).to_owned())
}

/// What [`t!`] calls.
pub fn text<'a, const N: usize>(id: &str, values: [(&'a str, FluentValue<'a>); N]) -> String {
    let values = FluentArgs::from_iter(values);
    CURRENT.with_borrow(|current| current.catalog.message(id, &values)).unwrap_or_else(|| id.to_owned())
}
