//! Keywords, and the form of their arguments.

use crate::problem::did_you_mean;

/// The most digits in a number.
const MAX_DIGITS: usize = 9;
/// How much of a faulty word a message repeats, in characters.
const QUOTE_LENGTH: usize = 40;

/// What can stand in a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Piece,
    Goal,
    Block,
    Hole,
}

impl Kind {
    /// Its name in the mods.
    pub fn name(self) -> &'static str {
        match self {
            Self::Piece => "piece",
            Self::Goal => "goal",
            Self::Block => "block",
            Self::Hole => "hole",
        }
    }
}

/// Which way a wall runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Vertical,
    Horizontal,
}

/// Whether a family's pieces must fall into a hole, or must not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HoleRule {
    Drop,
    Keep,
}

/// A directive without arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    /// The value of the option `tilt.moves`, if not its default.
    Moves(Option<&'static str>),
    Alike(bool),
    Explosive,
    Edible,
    Borderless,
    Study,
    Shuffle,
    Labels(bool),
    Colors(bool),
    HiddenGoals(bool),
}

/// What a directive says, whichever synonym it uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Size,
    One(Kind),
    Many(Kind),
    PiecesAsFamily,
    Family,
    Wall(Axis),
    Walls(Axis),
    HoleRule(HoleRule),
    Switch(Switch),
    Title,
    Author,
    Notes,
    Footnote,
    Solution,
    Par,
    FirstLabel,
    Color,
}

const KEYWORDS: &[(&str, Keyword)] = &[
    ("dim", Keyword::Size),
    ("ficha", Keyword::One(Kind::Piece)),
    ("posini", Keyword::One(Kind::Piece)),
    ("fichas", Keyword::Many(Kind::Piece)),
    ("fichasfamilia", Keyword::PiecesAsFamily),
    ("familia", Keyword::Family),
    ("destino", Keyword::One(Kind::Goal)),
    ("posfin", Keyword::One(Kind::Goal)),
    ("destinos", Keyword::Many(Kind::Goal)),
    ("bloque", Keyword::One(Kind::Block)),
    ("bloques", Keyword::Many(Kind::Block)),
    ("agujero", Keyword::One(Kind::Hole)),
    ("agujeros", Keyword::Many(Kind::Hole)),
    ("paredv", Keyword::Wall(Axis::Vertical)),
    ("obstv", Keyword::Wall(Axis::Vertical)),
    ("paredh", Keyword::Wall(Axis::Horizontal)),
    ("obsth", Keyword::Wall(Axis::Horizontal)),
    ("paredesv", Keyword::Walls(Axis::Vertical)),
    ("paredesh", Keyword::Walls(Axis::Horizontal)),
    ("tirarfamilia", Keyword::HoleRule(HoleRule::Drop)),
    ("notirarfamilia", Keyword::HoleRule(HoleRule::Keep)),
    ("movtodas", Keyword::Switch(Switch::Moves(None))),
    ("movuna", Keyword::Switch(Switch::Moves(Some("one")))),
    ("movtodasmenosuna", Keyword::Switch(Switch::Moves(Some("others")))),
    ("dif", Keyword::Switch(Switch::Alike(false))),
    ("nodif", Keyword::Switch(Switch::Alike(true))),
    ("fichasexplosivas", Keyword::Switch(Switch::Explosive)),
    ("destinoscomestibles", Keyword::Switch(Switch::Edible)),
    ("sinfronteras", Keyword::Switch(Switch::Borderless)),
    ("estudio", Keyword::Switch(Switch::Study)),
    ("aleat", Keyword::Switch(Switch::Shuffle)),
    ("mostraretiq", Keyword::Switch(Switch::Labels(true))),
    ("nomostraretiq", Keyword::Switch(Switch::Labels(false))),
    ("difcolores", Keyword::Switch(Switch::Colors(true))),
    ("nodifcolores", Keyword::Switch(Switch::Colors(false))),
    ("mostrardestinos", Keyword::Switch(Switch::HiddenGoals(false))),
    ("nomostrardestinos", Keyword::Switch(Switch::HiddenGoals(true))),
    ("nombre", Keyword::Title),
    ("autor", Keyword::Author),
    ("instr", Keyword::Notes),
    ("infopuzzle", Keyword::Notes),
    ("footnote", Keyword::Footnote),
    ("sol", Keyword::Solution),
    ("tamsol", Keyword::Par),
    ("primetiq", Keyword::FirstLabel),
    ("color", Keyword::Color),
];

/// Why a puzzle is refused.
pub struct Fault {
    pub line: usize,
    pub message: String,
    pub advice: Option<String>,
}

impl Fault {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into(), advice: None }
    }
}

/// A line that says something, without its comment.
#[derive(Clone, Copy)]
pub struct Directive<'a> {
    pub line: usize,
    /// The first word, as written.
    pub word: &'a str,
    /// The line's keyword. `None` if its first word is unknown.
    pub keyword: Option<Keyword>,
    /// The rest of the line.
    pub text: &'a str,
}

pub fn directives(text: &str) -> impl Iterator<Item = Directive<'_>> + Clone {
    text.lines().zip(1..).filter_map(|(text, line)| {
        let text = text.split('$').next()?.trim();
        let (word, text) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let keyword = KEYWORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|entry| entry.1);
        (!word.is_empty()).then(|| Directive { line, word, keyword, text: text.trim_start() })
    })
}

impl<'a> Directive<'a> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.line, message)
    }

    pub fn known_keyword(&self) -> Result<Keyword, Fault> {
        self.keyword.ok_or_else(|| Fault {
            advice: match self.word.starts_with(['#', ';', '/']) {
                true => Some("a comment starts with `$`".into()),
                false => did_you_mean(self.word, KEYWORDS.iter().map(|entry| entry.0)),
            },
            ..self.fault(format!("unknown keyword {}", quote(self.word)))
        })
    }

    /// Parses exactly `N` arguments, which `wanted` describes.
    pub fn words<const N: usize>(&self, wanted: &str) -> Result<[&'a str; N], Fault> {
        let words: Vec<_> = self.text.split_whitespace().take(N + 1).collect();
        words.try_into().map_err(|_| self.takes(wanted))
    }

    /// Parses exactly `N` numbers.
    pub fn numbers<const N: usize>(&self, wanted: &str) -> Result<[usize; N], Fault> {
        self.list(wanted)?.try_into().map_err(|_| self.takes(wanted))
    }

    /// Parses one number or more.
    pub fn list(&self, wanted: &str) -> Result<Vec<usize>, Fault> {
        if self.text.is_empty() {
            return Err(self.takes(wanted));
        }
        self.text.split_whitespace().map(|word| self.number(word)).collect()
    }

    pub fn number(&self, word: &str) -> Result<usize, Fault> {
        let is_plain = word.len() <= MAX_DIGITS && word.bytes().all(|byte| byte.is_ascii_digit());
        if is_plain && let Ok(number) = word.parse() {
            return Ok(number);
        }
        Err(Fault {
            advice: Some("write whole numbers without a sign, and only spaces between them".into()),
            ..self.fault(format!("{} is not a number of 1 to {MAX_DIGITS} digits", quote(word)))
        })
    }

    pub fn takes(&self, wanted: &str) -> Fault {
        self.fault(format!("`{}` takes {wanted}", self.word))
    }
}

/// Quotes a user's word for a message.
pub fn quote(word: &str) -> String {
    let start: String = word.chars().take(QUOTE_LENGTH).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < word.len() { "…" } else { "" })
}
