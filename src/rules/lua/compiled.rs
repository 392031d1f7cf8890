//! What a mod's code does with a name, read from the instructions that Lua compiles it to.
//!
//! The format is that of `ldump.c` and `lopcodes.h` in Lua 5.4, which is compiled into the program.

use std::ops::RangeInclusive;
use std::rc::Rc;

use mlua::{Lua, LuaOptions, StdLib};

use super::sandbox::compile;
use crate::problem::Source;
use crate::rules::model::ModLine;

const LOAD_CONSTANT: u8 = 3;
const LOAD_FALSE_AND_SKIP: u8 = 6;
const GET_UPVALUE: u8 = 9;
const SET_UPVALUE: u8 = 10;
const GET_GLOBAL: u8 = 11;
const GET_FIELD: u8 = 14;
const SET_IN_UPVALUE: u8 = 15;
const SET_IN_TABLE: RangeInclusive<u8> = 16..=18;
const SET_FIELD: u8 = 18;
const NOT: u8 = 51;
const EQUALS_CONSTANT: u8 = 60;
const TEST: u8 = 66;
const TEST_AND_SET: u8 = 67;
const CALLS: RangeInclusive<u8> = 68..=69;
const START_FOR: RangeInclusive<u8> = 74..=75;
/// The whole instruction that jumps over the next one.
const SKIP_NEXT: u32 = 56 | 1 << 31;
const SKIP_TWO: u32 = SKIP_NEXT + (1 << 7);

#[derive(Debug, Default)]
struct Instruction {
    bits: u32,
    line: usize,
    /// The constant that it loads, compares with or uses as a key, unless that is nil or a boolean.
    text: Option<Rc<str>>,
    /// The upvalue that it reads or writes.
    upvalue: Option<Rc<str>>,
    /// The local variable whose first value it gives.
    local: Option<Rc<str>>,
}

impl Instruction {
    fn op(&self) -> u8 {
        self.bits as u8 & 0x7f
    }

    /// The operands A, B and C.
    fn operands(&self) -> [usize; 3] {
        [7, 16, 24].map(|shift| usize::from((self.bits >> shift) as u8))
    }

    fn is(&self, op: u8, text: &str) -> bool {
        self.op() == op && self.text.as_deref() == Some(text)
    }
}

/// What a line does with a global that it reads, the most harmless first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Tested,
    CopiedToLocal(Rc<str>),
    /// The global is looked up in a table, such as `_G` or a library.
    Unknown,
    Used,
}

/// The instructions of all the functions in a file.
#[derive(Debug, Default)]
pub struct Code(Vec<Instruction>);

impl Code {
    /// Compiles a file and reads its instructions. A file that does not compile has none.
    pub fn of(source: &Source) -> Self {
        let dump = Lua::new_with(StdLib::NONE, LuaOptions::new()).and_then(|lua| {
            Ok(compile(&lua, &source.text, ModLine { chunk: 0, line: 1 }, lua.globals())?.dump(false))
        });
        let mut code = Vec::new();
        if let Ok(dump) = dump {
            Reader(&dump[HEADER_LENGTH..]).function(&mut code);
        }
        Self(code)
    }

    /// Whether it has a name as a global, a field or a string.
    pub fn mentions(&self, name: &str) -> bool {
        self.0.iter().any(|it| it.text.as_deref() == Some(name))
    }

    /// The line and the string of each call of a global with one literal string, such as `enter("cave")`.
    pub fn literal_calls(&self, name: &str) -> impl Iterator<Item = (usize, &str)> {
        let is_call = move |[function, argument, call]: &&[Instruction; 3]| {
            function.is(GET_GLOBAL, name)
                && argument.op() == LOAD_CONSTANT
                && CALLS.contains(&call.op())
                && call.operands()[0] == function.operands()[0]
        };
        self.0.array_windows().filter(is_call).filter_map(|[_, it, _]| Some((it.line, it.text.as_deref()?)))
    }

    pub fn usage(&self, line: usize, name: &str) -> Usage {
        let is_read = |it: &Instruction| it.is(GET_GLOBAL, name) || it.is(GET_FIELD, name);
        let reads = self.0.iter().enumerate().filter(|(_, it)| it.line == line && is_read(it));
        let usages = reads.map(|(at, read)| match &read.local {
            _ if self.is_only_tested(at) => Usage::Tested,
            Some(local) => Usage::CopiedToLocal(local.clone()),
            None if read.op() == GET_GLOBAL => Usage::Used,
            None => Usage::Unknown,
        });
        usages.min().unwrap_or(Usage::Unknown)
    }

    /// Whether the value that an instruction reads goes to a condition, `and`, `or`, `type` or `pcall`.
    fn is_only_tested(&self, at: usize) -> bool {
        let (last, next) = (&self.0[at.saturating_sub(1)], &self.0[at + 1]);
        let (value, [a, b, _]) = (self.0[at].operands()[0], next.operands());
        match next.op() {
            TEST | EQUALS_CONSTANT if a == value => next.text.is_none(),
            TEST_AND_SET | NOT if b == value => true,
            GET_FIELD if b == value => false,
            // As in `a == b and name`.
            _ if self.0.get(at + 2).is_some_and(|it| it.op() == LOAD_FALSE_AND_SKIP)
                && next.bits == SKIP_TWO =>
            {
                true
            }
            _ => last.bits == SKIP_NEXT || last.is(GET_GLOBAL, "type") || last.is(GET_GLOBAL, "pcall"),
        }
    }

    /// The line within some that most likely changes a variable, with its rank: 0 if it assigns to the variable
    /// or to an entry of it, 1 if it hands it to a call, 2 if it only reads it.
    pub fn likely_write(&self, lines: RangeInclusive<usize>, name: &str) -> Option<(u8, usize)> {
        let rank = |at: usize, it: &Instruction| {
            let register = it.operands()[0];
            let rest = || self.0[at..].iter().take_while(|next| next.line == it.line);
            if [SET_UPVALUE, SET_IN_UPVALUE].contains(&it.op())
                || rest().any(|next| SET_IN_TABLE.contains(&next.op()) && next.operands()[0] == register)
            {
                return 0;
            }
            if rest().any(|next| CALLS.contains(&next.op()) && next.operands()[0] <= register) {
                1
            } else {
                2
            }
        };
        let is_use = |it: &Instruction| it.upvalue.as_deref() == Some(name) || it.is(GET_GLOBAL, name);
        let uses = self.0.iter().enumerate().filter(|(_, it)| lines.contains(&it.line) && is_use(it));
        uses.map(|(at, it)| (rank(at, it), it.line)).min()
    }
}

/// How many bytes of a dump come before its main function.
const HEADER_LENGTH: usize = 32;

/// The unread part of a dump. Lua has just written it, so it is well formed.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count).expect("a dump is complete")
    }

    /// Reads a number of seven bits a byte. The high bit marks the last byte.
    fn number(&mut self) -> usize {
        let length = self.0.iter().take_while(|&&byte| byte < 0x80).count() + 1;
        self.bytes(length).iter().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f))
    }

    fn text(&mut self) -> Rc<str> {
        let length = self.number().saturating_sub(1);
        String::from_utf8_lossy(self.bytes(length)).into()
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.number()).map(|_| item(self)).collect()
    }

    /// Adds the instructions of a function, after those of the functions within it.
    fn function(&mut self, all: &mut Vec<Instruction>) {
        let (_source, mut line, _last_line, _sizes) =
            (self.text(), self.number(), self.number(), self.bytes(3));
        let mut code = self.list(|dump| Instruction {
            bits: u32::from_ne_bytes(dump.bytes(4).try_into().expect("it has four bytes")),
            ..Instruction::default()
        });
        let constants = self.list(|dump| match dump.bytes(1)[0] & 0xf {
            // A number, a string, or nil or a boolean.
            3 => Some(format!("{:?}", dump.bytes(8)).into()),
            4 => Some(dump.text()),
            _ => None,
        });
        self.list(|dump| dump.bytes(3));
        self.list(|dump| dump.function(all));
        let line_steps = self.list(|dump| dump.bytes(1)[0].cast_signed());
        let mut absolute_lines = self.list(|dump| (dump.number(), dump.number())).into_iter().peekable();
        let locals = self.list(|dump| (dump.text(), dump.number(), dump.number()));
        let upvalues = self.list(Self::text);
        for (at, it) in code.iter_mut().enumerate() {
            let absolute = absolute_lines.next_if(|&(place, _)| place == at);
            line = absolute.map_or(line.wrapping_add_signed(line_steps[at].into()), |(_, line)| line);
            let [a, b, c] = it.operands();
            let (constant, upvalue) = match it.op() {
                LOAD_CONSTANT => (Some(it.bits as usize >> 15), None),
                GET_UPVALUE | SET_UPVALUE => (None, Some(b)),
                GET_GLOBAL => (Some(c), Some(b)),
                GET_FIELD => (Some(c), None),
                SET_IN_UPVALUE => (Some(b), Some(a)),
                SET_FIELD | EQUALS_CONSTANT => (Some(b), None),
                _ => (None, None),
            };
            it.line = line;
            it.text = constant.and_then(|index| constants[index].clone());
            it.upvalue = upvalue.map(|index| upvalues[index].clone());
        }
        // A local's register is the number of locals that are in scope where it starts.
        let mut in_scope = Vec::new();
        for (name, start, end) in locals {
            in_scope.retain(|&(other_start, other_end)| other_end > start || other_start == start);
            let is_of_loop = name.starts_with('(') || start > 0 && START_FOR.contains(&code[start - 1].op());
            if !is_of_loop
                && let Some(it) = code[..start].iter_mut().rfind(|it| it.operands()[0] == in_scope.len())
            {
                it.local.get_or_insert(name);
            }
            in_scope.push((start, end));
        }
        all.extend(code);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_calls_of_the_global_with_one_literal_are_found() {
        let lua = format!(
            "--[[ enter('a')\n]] print(\"enter('b')\", 1.5, 1 << 40){}\nenter 'c' enter('d' .. x) print(enter, 'e')
            local function f(enter) enter('f') end return function() return enter(\n'g') end",
            "\n".repeat(200)
        );
        let code = Code::of(&Source::new("m.lua", lua));
        let mut calls: Vec<_> = code.literal_calls("enter").collect();
        calls.sort_unstable();
        assert_eq!(calls, [(203, "c"), (205, "g")]);
    }
}
