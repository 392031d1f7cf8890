//! The languages that the user's system asks for.

use std::env;

use crate::language::Language;

/// The best is the first.
pub fn languages() -> Vec<Language> {
    let wanted = named(|name| env::var(name).ok()).unwrap_or_else(|| sys_locale::get_locales().collect());
    wanted.iter().filter_map(|locale| Language::of_locale(locale)).collect()
}

/// The locales in the environment, as gettext reads it. `sys_locale` would go on from one variable to the next.
fn named(variable: impl Fn(&str) -> Option<String>) -> Option<Vec<String>> {
    let locale =
        ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter_map(&variable).find(|it| !it.is_empty())?;
    let is_plain = matches!(locale.split('.').next(), Some("C" | "POSIX"));
    let preferred = variable("LANGUAGE").filter(|_| !is_plain).unwrap_or_default();
    Some(preferred.split_terminator(':').map(str::to_owned).chain([locale]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strongest_variable_decides() {
        for (environment, expected) in [
            ("LC_ALL=C LANG=de_DE LANGUAGE=es", "C"),
            ("LC_ALL=fr_FR LANG=de_DE", "fr_FR"),
            ("LC_ALL= LC_MESSAGES=es_MX LANG=de_DE", "es_MX"),
            ("LANGUAGE=ca:es LANG=de_DE", "ca es de_DE"),
            ("LANGUAGE=es", ""),
        ] {
            let value = |name: &str| {
                environment.split(' ').find_map(|it| Some(it.strip_prefix(name)?.strip_prefix('=')?.into()))
            };
            assert_eq!(named(value).unwrap_or_default().join(" "), expected, "{environment}");
        }
    }
}
