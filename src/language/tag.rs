//! Languages as BCP 47 tags.

use arrayvec::ArrayString;
use oxilangtag::LanguageTag;
use unic_langid::{CharacterDirection, LanguageIdentifier};

/// Each line has a tag, a space, and that language's name in itself.
const NAMES: &str = include_str!("../../locales/names.txt");
/// In bytes. BCP 47 asks that this much be supported.
const LONGEST_TAG: usize = 35;

/// A well-formed tag in its usual case, such as `fr`, `pt-BR` or `zh-Hant`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(ArrayString<LONGEST_TAG>);

impl Language {
    pub fn parse(tag: &str) -> Option<Self> {
        let tag = LanguageTag::parse_and_normalize(tag).ok()?;
        // The grammar reserves longer subtags, but no language has one. This refuses a word such as `french`.
        if tag.split('-').next()?.len() > 3 {
            return None;
        }
        ArrayString::from(&tag).ok().map(Self)
    }

    /// The language of a tag or of a POSIX locale, such as `de_AT.UTF-8`.
    pub fn of_locale(locale: &str) -> Option<Self> {
        Self::parse(&locale.split(['.', '@']).next()?.replace('_', "-"))
    }

    pub fn english() -> Self {
        Self::parse("en").expect("the tag is well formed")
    }

    pub fn tag(&self) -> &str {
        &self.0
    }

    /// Its name in itself. Subtags that have no name follow in brackets.
    pub fn name(self) -> String {
        let names = NAMES.lines().filter_map(|line| line.split_once(' '));
        match names.filter(|(tag, _)| self.starts_with(tag)).max_by_key(|(tag, _)| tag.len()) {
            Some((tag, name)) if tag == self.tag() => name.to_owned(),
            Some((tag, name)) => format!("{name} ({})", &self.tag()[tag.len() + 1..]),
            None => self.tag().to_owned(),
        }
    }

    pub fn is_right_to_left(self) -> bool {
        self.identifier().character_direction() == CharacterDirection::RTL
    }

    /// The first subtag, such as `pt`. Where systems use two codes for one language, it is the same for both.
    pub fn primary(self) -> String {
        match self.parts().primary_language() {
            "no" => "nb",
            "iw" => "he",
            "in" => "id",
            "tl" => "fil",
            other => other,
        }
        .to_owned()
    }

    /// Its script, if the tag has one. Systems name Chinese by its region, which implies the script.
    pub fn script(self) -> Option<String> {
        let parts = self.parts();
        let implied = match (parts.primary_language(), parts.region()) {
            ("zh", Some("TW" | "HK" | "MO")) => Some("Hant"),
            ("zh", _) => Some("Hans"),
            ("sr", _) => Some("Cyrl"),
            _ => None,
        };
        parts.script().or(implied).map(str::to_owned)
    }

    /// Whether its texts can fill the gaps in those of another, as `pt` does for `pt-BR`.
    pub(super) fn includes(self, other: Self) -> bool {
        other.starts_with(self.tag()) && self.script().is_none_or(|script| other.script() == Some(script))
    }

    /// The nearest form of this language among some. Of equally near ones, it is the first.
    pub fn nearest(self, offered: &[Self]) -> Option<Self> {
        let forms = offered.iter().copied().filter(|other| other.primary() == self.primary());
        forms.min_by_key(|&other| {
            let parts = other.parts();
            let has_other_region = parts.region() != self.parts().region();
            (
                other != self,
                other.script() != self.script(),
                has_other_region,
                parts.region().is_some(),
                parts.len(),
            )
        })
    }

    /// What plural rules and the direction of writing are looked up by.
    pub(super) fn identifier(self) -> LanguageIdentifier {
        let parts = self.parts();
        let subtags = [Some(self.primary()), self.script(), parts.region().map(str::to_owned)];
        subtags.into_iter().flatten().collect::<Vec<_>>().join("-").parse().unwrap_or_default()
    }

    fn starts_with(self, subtags: &str) -> bool {
        self.tag().strip_prefix(subtags).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    }

    fn parts(&self) -> LanguageTag<&str> {
        LanguageTag::parse(self.tag()).expect("the tag has been parsed before")
    }
}
