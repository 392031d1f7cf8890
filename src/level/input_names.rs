//! The short texts that inputs carry. They are packed, so that an input takes eight bytes in a history.

use std::fmt::{self, Write};

/// The name of a mod's action: up to 11 small letters, digits and underscores.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ActionName {
    /// The name as a number in base 38, which takes 58 bits.
    low: [u8; 7],
    high: TwoBits,
}

/// A byte with values to spare, in which the compiler stores the variant of an `Input`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TwoBits {
    Zero,
    One,
    Two,
    Three,
}

impl ActionName {
    /// The first stands for the end of the name.
    const CHARACTERS: &[u8] = b"\0abcdefghijklmnopqrstuvwxyz_0123456789";
    const BASE: u64 = Self::CHARACTERS.len() as u64;

    /// Packs a name. `None` unless it is up to 11 small letters, digits and underscores.
    pub fn new(name: &str) -> Option<Self> {
        if !(1..=11).contains(&name.len()) {
            return None;
        }
        let mut number = 0;
        for byte in name.bytes().rev() {
            let code = Self::CHARACTERS.iter().position(|&known| known == byte).filter(|&code| code > 0)?;
            number = number * Self::BASE + code as u64;
        }
        let [low @ .., high] = number.to_le_bytes();
        Some(Self {
            low,
            high: [TwoBits::Zero, TwoBits::One, TwoBits::Two, TwoBits::Three][usize::from(high)],
        })
    }
}

impl fmt::Display for ActionName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut number =
            self.low.iter().rev().fold(self.high as u64, |number, &byte| number << 8 | u64::from(byte));
        let mut name = String::new();
        while number > 0 {
            name.push(Self::CHARACTERS[(number % Self::BASE) as usize].into());
            number /= Self::BASE;
        }
        out.pad(&name)
    }
}

impl fmt::Debug for ActionName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{self}")
    }
}

/// A value that a mod offers for a cell: one or two letters or digits, either as a move or as a note.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Choice([u8; 2]);

impl Choice {
    /// The bit of the first byte that is set for a note. ASCII does not use it.
    const NOTE: u8 = 0x80;

    /// Packs a value, in capitals. `None` unless it is one or two ASCII letters or digits.
    pub fn new(value: &str, is_note: bool) -> Option<Self> {
        let [first, second] = match *value.to_ascii_uppercase().as_bytes() {
            [only] => [only, 0],
            [first, second] => [first, second],
            _ => return None,
        };
        let flag = if is_note { Self::NOTE } else { 0 };
        value.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some(Self([first | flag, second]))
    }

    /// Whether the value is only noted, as with a pencil mark.
    pub fn is_note(self) -> bool {
        self.0[0] & Self::NOTE != 0
    }

    /// What comes before the value in the move notation.
    pub(crate) fn sign(self) -> char {
        if self.is_note() { '*' } else { '=' }
    }
}

/// Writes the value alone.
impl fmt::Display for Choice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .iter()
            .filter(|&&byte| byte != 0)
            .try_for_each(|byte| out.write_char((byte & !Self::NOTE).into()))
    }
}

impl fmt::Debug for Choice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{self}", self.sign())
    }
}
