//! A call of the API from Lua: its arguments, its results, and its view of the level.
//!
//! Names and lists are read and written on Lua's stack, which is several times faster than through mlua's
//! values. Lua raises an error by jumping over Rust's frames, so nothing here lets it raise one.

use std::borrow::Cow;
use std::ffi::c_int;
use std::rc::Rc;

use mlua::state::RawLua;
use mlua::{FromLua, FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, MultiValue, Table, ffi};

use crate::rules::host::{Access, Host};
use crate::rules::lua::advice::advise_on_name;
use crate::rules::lua::checked_table::read_fields;
use crate::rules::lua::errors::{MEMORY_LIMIT, mistake};
use crate::rules::lua::values::{handle_at, present_items, to_lua, unexpected};
use crate::rules::lua::{lists, notes, sandbox};
use crate::rules::model::Handle;
use crate::rules::model::trace::Happening;
use crate::rules::query::Query;
use crate::world::{Fields, MAX_TAGS, Tag, Tags, ThingId, Value, World};

/// How many names of a list are read at no cost.
const FREE_NAMES: i64 = 16;
/// What each further name costs, in Lua instructions.
const NAME_COST: usize = 4;

/// A running call. Arguments are counted from 1. It reaches the level only through [`Call::query`].
pub struct Call<'a> {
    pub lua: &'a Lua,
    host: &'a Host,
    raw: &'a RawLua,
    /// The stack index below the first argument.
    base: c_int,
    /// How many arguments there are.
    pub count: c_int,
}

/// Makes a Lua function.
pub fn function<R: IntoLuaMulti>(
    lua: &Lua,
    host: &Rc<Host>,
    body: impl Fn(&Call) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let host = host.clone();
    lua.create_function(move |lua, Arguments { raw, count }| {
        // SAFETY: mlua has just passed `raw` to `Arguments`, and keeps it alive for this call.
        let (raw, top) = unsafe { (&*raw, ffi::lua_gettop((*raw).state())) };
        body(&Call { lua, host: &host, raw, base: top - count, count })
    })
}

// SAFETY, for all the methods: a `Call` exists only within its function, whose arguments stay on the stack.
// Lua gives that function 20 free slots, and no call pushes more than a few values.
impl Call<'_> {
    #[inline]
    pub fn query(&self) -> Query<'_> {
        Query::new(self.host)
    }

    /// Fails if the running code may not use the API in this way.
    #[inline]
    pub fn permit(&self, access: Access, name: &str) -> mlua::Result<()> {
        Ok(self.host.calls.permit(access, name)?)
    }

    pub fn is_permitted(&self, access: Access) -> bool {
        self.host.calls.is_permitted(access)
    }

    /// Charges the budget, in Lua instructions.
    pub fn spend(&self, work: usize) -> mlua::Result<()> {
        sandbox::spend(self.lua, self.host, work)
    }

    /// Adds to the trace, if one is being made.
    #[inline]
    pub fn note(&self, describe: impl FnOnce(&World) -> (Happening, String)) {
        notes::note(self.host, self.lua, || describe(&self.host.world.borrow()));
    }

    /// Adds something to the trace that does not show on the board.
    #[inline]
    pub fn note_text(&self, text: impl FnOnce(&World) -> String) {
        self.note(|world| (Happening::Unseen, text(world)));
    }

    #[inline]
    pub fn get<T: FromLua>(&self, at: c_int) -> mlua::Result<T> {
        if at > self.count {
            return T::from_lua_arg(mlua::Nil, at as usize, None, self.lua);
        }
        unsafe { T::from_stack_arg(self.base + at, at as usize, None, self.raw) }
    }

    #[inline]
    fn lua_type(&self, at: c_int) -> c_int {
        if at > self.count {
            ffi::LUA_TNIL
        } else {
            unsafe { ffi::lua_type(self.raw.state(), self.base + at) }
        }
    }

    #[inline]
    pub fn is_nil(&self, at: c_int) -> bool {
        self.lua_type(at) == ffi::LUA_TNIL
    }

    #[inline]
    pub fn handle(&self, at: c_int) -> Option<Handle> {
        if at > self.count { None } else { unsafe { handle_at(self.raw, self.base + at) } }
    }

    /// The error for an argument of the wrong sort.
    #[cold]
    pub fn unexpected(&self, at: c_int, wanted: &str) -> mlua::Error {
        self.get(at).map_or_else(|error| error, |value| unexpected(wanted, &value))
    }

    /// Reads an argument as a thing. One that was kept from a turn that has been undone is an error.
    #[inline]
    pub fn thing(&self, at: c_int) -> mlua::Result<ThingId> {
        self.existing(self.get(at)?)
    }

    #[inline]
    pub fn existing(&self, id: ThingId) -> mlua::Result<ThingId> {
        if id.index() < self.host.world.borrow().population() {
            return Ok(id);
        }
        Err(mistake(
            "this thing was kept from a turn that has been taken back",
            "find things afresh in each hook",
        ))
    }

    /// The string at a stack index, if it is UTF-8. It must stay on the stack while the result is in use.
    #[inline]
    unsafe fn str_at(&self, index: c_int) -> Option<&str> {
        let (state, mut length) = (self.raw.state(), 0);
        unsafe {
            if ffi::lua_type(state, index) != ffi::LUA_TSTRING {
                return None;
            }
            let start = ffi::lua_tolstring(state, index, &mut length);
            let bytes: &[u8] = std::slice::from_raw_parts(start.cast(), length);
            // Names are short and nearly always ASCII, which is much faster to check.
            if bytes.is_ascii() { Some(str::from_utf8_unchecked(bytes)) } else { str::from_utf8(bytes).ok() }
        }
    }

    /// Reads an argument as a string. `None` if it is of another type.
    #[inline]
    pub fn str(&self, at: c_int) -> Option<&str> {
        if at > self.count { None } else { unsafe { self.str_at(self.base + at) } }
    }

    /// Reads an argument as a string, converting a number.
    #[inline]
    pub fn text(&self, at: c_int) -> mlua::Result<Cow<'_, str>> {
        match self.str(at) {
            Some(text) => Ok(text.into()),
            None => self.get::<String>(at).map(Cow::from),
        }
    }

    /// Reads an argument as the name of a kind or trait.
    #[inline]
    pub fn tag(&self, at: c_int) -> mlua::Result<Tag> {
        match self.str(at).and_then(|name| self.query().vocabulary().tag(name)) {
            Some(tag) => Ok(tag),
            None => Err(self.not_a_tag(&self.get(at)?)),
        }
    }

    /// Reads an argument as a name, or a list of names, of kinds and traits.
    #[inline]
    pub fn tags(&self, at: c_int) -> mlua::Result<Tags> {
        if let Some(tag) = self.str(at).and_then(|name| self.query().vocabulary().tag(name)) {
            return Ok(tag.into());
        }
        self.listed_tags(at)
    }

    fn listed_tags(&self, at: c_int) -> mlua::Result<Tags> {
        if self.lua_type(at) != ffi::LUA_TTABLE {
            return Err(self.not_a_tag(&self.get(at)?));
        }
        let (state, mut list, mut tags) = (self.raw.state(), self.base + at, Tags::NONE);
        unsafe {
            // The copy of a stored list keeps its items in another table.
            if ffi::lua_rawlen(state, list) == 0 {
                self.push(lists::items(&self.get(at)?)?)?;
                list = ffi::lua_gettop(state);
            }
            for index in 1..=MAX_TAGS as i64 {
                if ffi::lua_rawgeti(state, list, index) == ffi::LUA_TNIL {
                    break;
                }
                if index > FREE_NAMES {
                    self.spend(NAME_COST)?;
                }
                match self.str_at(-1).and_then(|name| self.query().vocabulary().tag(name)) {
                    Some(tag) => tags |= tag,
                    None => return Err(self.not_a_tag(&self.raw.pop()?)),
                }
                ffi::lua_pop(state, 1);
            }
        }
        Ok(tags)
    }

    #[cold]
    fn not_a_tag(&self, value: &mlua::Value) -> mlua::Error {
        let Some(name) = value.as_string() else { return unexpected("the name of a kind or trait", value) };
        let (name, vocabulary) = (name.to_string_lossy(), self.query().vocabulary());
        let known = vocabulary.tags().map(|tag| vocabulary.name(tag));
        mistake(format!("unknown kind or trait `{name}`"), advise_on_name(&name, known))
    }

    /// Reads an argument as a table of fields for a thing. Nil means none.
    pub fn fields(&self, at: c_int) -> mlua::Result<Fields> {
        match self.get::<Option<Table>>(at)? {
            Some(table) => read_fields(&table, &self.host.world.borrow()),
            None => Ok(Fields::default()),
        }
    }

    /// Pushes the call's result, for a function whose results differ in type.
    #[inline]
    pub fn push(&self, value: impl IntoLua) -> mlua::Result<Pushed> {
        unsafe { self.raw.push(value) }.map(|()| Pushed)
    }

    /// Whether Lua can allocate `bytes` more without nearing its limit, where it would raise an error.
    #[inline]
    fn can_allocate(&self, bytes: usize) -> bool {
        let kibibytes = unsafe { ffi::lua_gc(self.raw.state(), ffi::LUA_GCCOUNT) } as usize;
        kibibytes.saturating_mul(1024).saturating_add(bytes) < MEMORY_LIMIT / 2
    }

    pub fn push_str(&self, text: &str) -> mlua::Result<Pushed> {
        if !self.can_allocate(text.len()) {
            return self.push(text);
        }
        unsafe { ffi::lua_pushlstring(self.raw.state(), text.as_ptr().cast(), text.len()) };
        Ok(Pushed)
    }

    pub fn push_list(&self, things: &[ThingId]) -> mlua::Result<Pushed> {
        if !self.can_allocate(16 * things.len()) {
            return self.push(things);
        }
        unsafe { ffi::lua_createtable(self.raw.state(), things.len() as c_int, 0) };
        for (&id, index) in things.iter().zip(1..) {
            self.push(id)?;
            unsafe { ffi::lua_rawseti(self.raw.state(), -2, index) };
        }
        Ok(Pushed)
    }

    /// Pushes the copy of a stored list: what [`to_lua`] makes, several times faster.
    pub fn push_stored_list(&self, list: &Value, items: &[Value], world: &World) -> mlua::Result<Pushed> {
        if !self.can_allocate(256 + 16 * items.len()) {
            return self.push(to_lua(Some(list), world, self.lua)?);
        }
        let state = self.raw.state();
        unsafe {
            ffi::lua_createtable(state, 0, 1);
            ffi::lua_pushlightuserdata(state, lists::ITEMS.0);
            ffi::lua_createtable(state, items.len() as c_int, 0);
        }
        for (item, index) in present_items(items, world).zip(1..) {
            self.push(to_lua(Some(item), world, self.lua)?)?;
            unsafe { ffi::lua_rawseti(state, -2, index) };
        }
        unsafe {
            ffi::lua_rawset(state, -3);
            ffi::lua_pushlstring(state, lists::METATABLE.as_ptr().cast(), lists::METATABLE.len());
            ffi::lua_rawget(state, ffi::LUA_REGISTRYINDEX);
            ffi::lua_setmetatable(state, -2);
        }
        Ok(Pushed)
    }
}

/// A call's arguments, left on the stack.
struct Arguments {
    raw: *const RawLua,
    count: c_int,
}

impl FromLuaMulti for Arguments {
    fn from_lua_multi(_: MultiValue, _: &Lua) -> mlua::Result<Self> {
        unreachable!("mlua reads a function's arguments from the stack")
    }

    #[inline]
    unsafe fn from_stack_args(count: c_int, _: usize, _: Option<&str>, raw: &RawLua) -> mlua::Result<Self> {
        Ok(Self { raw, count })
    }
}

/// A call's one result, which is on top of the stack.
pub struct Pushed;

impl IntoLuaMulti for Pushed {
    fn into_lua_multi(self, _: &Lua) -> mlua::Result<MultiValue> {
        unreachable!("mlua writes a function's results to the stack")
    }

    #[inline]
    unsafe fn push_into_stack_multi(self, _: &RawLua) -> mlua::Result<c_int> {
        Ok(1)
    }
}

/// The `__index` of all handles: a method, or else what `property`, which comes from [`function`], returns.
pub fn indexer(lua: &Lua, methods: Table, property: Function) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn index(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: Lua calls it with a handle and a key. The C function of `property` can run in this frame,
        // as the one upvalue that mlua gives it is the first here too.
        unsafe {
            ffi::lua_pushvalue(state, 2);
            if ffi::lua_rawget(state, ffi::lua_upvalueindex(2)) != ffi::LUA_TNIL {
                return 1;
            }
            ffi::lua_tocfunction(state, ffi::lua_upvalueindex(3)).map_or(0, |property| property(state))
        }
    }
    // SAFETY: the two arguments are on the stack, and become upvalues after that of `property`.
    unsafe {
        lua.exec_raw((methods, property), |state| {
            ffi::lua_getupvalue(state, 2, 1);
            ffi::lua_insert(state, 1);
            ffi::lua_pushcclosure(state, index, 3);
        })
    }
}
