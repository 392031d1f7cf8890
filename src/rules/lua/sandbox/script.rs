//! The Lua scripts that are built into the program.

use std::sync::OnceLock;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua};

use crate::rules::lua::errors::SCRIPT;

/// A file that is compiled once, however many levels load.
pub struct Script {
    text: &'static str,
    code: OnceLock<Vec<u8>>,
}

impl Script {
    pub const fn new(text: &'static str) -> Self {
        Self { text, code: OnceLock::new() }
    }

    pub fn load(&self, lua: &Lua) -> mlua::Result<Function> {
        if let Some(code) = self.code.get() {
            return lua.load(&code[..]).set_mode(ChunkMode::Binary).into_function();
        }
        let function = lua.load(self.text).set_name(format!("={SCRIPT}")).into_function()?;
        self.code.get_or_init(|| function.dump(false));
        Ok(function)
    }
}
