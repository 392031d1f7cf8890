//! What the files of the API have in common: defining a function, and checking its use.

use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, LuaString, Table};

use super::bundled::advise_on_name;
use super::{mistake, unexpected};
use crate::rules::host::{Host, Phase};
use crate::world::{MAX_TAGS, Tag, Tags, Thing, ThingId, Vocabulary, World};

/// What a function of the API does, which decides where it may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Reads,
    /// It reads only one cell or thing, and tells [`Host::glance`] which.
    Glances,
    Recruits,
    Grants,
    Changes,
}

impl Access {
    /// Fails if the running code may not do this.
    #[inline]
    pub fn check(self, host: &Host, name: &str) -> mlua::Result<()> {
        if self != Self::Glances {
            host.glance(None);
        }
        match (self, host.phase.get()) {
            (_, Phase::Loading) => Err(refusal(
                name,
                "needs the board, which is not there while a mod loads",
                "move it into a hook such as `on(\"start\", ...)`",
            )),
            (Self::Reads | Self::Glances, _)
            | (Self::Recruits, Phase::Trying)
            | (Self::Grants, Phase::Deriving)
            | (Self::Changes, Phase::Acting) => Ok(()),
            (Self::Recruits, _) => {
                Err(refusal(name, "works only in a `try` hook", "elsewhere, `thing:go(dir)` starts a move"))
            }
            (Self::Grants, _) => Err(refusal(
                name,
                "works only in a `derive` hook",
                "to change a trait for good, set it like a field: `thing.solid = true`",
            )),
            (Self::Changes, _) => Err(refusal(
                name,
                "changes the game, and this code only answers a question",
                "make changes in `start`, `input`, `action`, `click`, `moved`, `blocked`, `rest` or `after`",
            )),
        }
    }
}

#[cold]
fn refusal(name: &str, why: &str, advice: &str) -> mlua::Error {
    mistake(format!("`{name}` {why}"), advice)
}

/// A table that is being filled with functions of the API.
pub struct Api<'a> {
    pub lua: &'a Lua,
    pub host: &'a Rc<Host>,
    pub table: &'a Table,
}

impl Api<'_> {
    pub fn define<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        access: Access,
        body: impl Fn(&Host, &Lua, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let host = self.host.clone();
        let function = self.lua.create_function(move |lua, args| {
            access.check(&host, name)?;
            body(&host, lua, args)
        })?;
        self.table.raw_set(name, function)
    }
}

/// The tag of a kind or trait.
pub fn tag(vocabulary: &Vocabulary, name: &LuaString) -> mlua::Result<Tag> {
    let name = name.to_str()?;
    vocabulary.tag(&name).ok_or_else(|| {
        let known = vocabulary.tags().map(|tag| vocabulary.name(tag));
        mistake(format!("unknown kind or trait `{name}`"), advise_on_name(&name, known))
    })
}

/// The tags of a name, or of a list of them.
pub fn tags(vocabulary: &Vocabulary, names: &mlua::Value) -> mlua::Result<Tags> {
    let one = |name: &mlua::Value| {
        tag(vocabulary, name.as_string().ok_or_else(|| unexpected("the name of a kind or trait", name))?)
    };
    match names.as_table() {
        Some(list) => {
            list.sequence_values().take(MAX_TAGS).try_fold(Tags::NONE, |tags, name| Ok(tags | one(&name?)?))
        }
        None => one(names).map(Tags::from),
    }
}

/// The thing behind a handle. One that was kept from a turn that has been undone is gone.
pub fn thing(world: &World, id: ThingId) -> mlua::Result<&Thing> {
    if id.index() < world.population() {
        return Ok(&world[id]);
    }
    Err(mistake(
        "this thing was kept from a turn that has been taken back",
        "find things afresh in each hook",
    ))
}
