//! Functions that work on Lua's stack directly, several times faster than through mlua.
//!
//! Lua raises an error by jumping over Rust's frames. So a short cut is safe code that only reads its
//! arguments and cannot fail, and all that can fail happens once it has returned, when nothing is left to drop.

use std::ffi::c_int;
use std::rc::Rc;

use mlua::{Function, LightUserData, Lua, Table, ffi};

use crate::rules::host::{Host, Phase};
use crate::rules::lua::values::{from_bits, to_bits};
use crate::rules::model::Handle;
use crate::world::{Cell, Dir, MAX_TAGS, Tags, ThingId, Vocabulary};

/// The longest list that a short cut can give.
pub const LONGEST_LIST: usize = 32;

/// Answers a call, or with `None` leaves it to the full function.
pub type Shortcut = fn(&Host, &mut Call) -> Option<Reply>;

/// What a short cut returns to Lua.
#[derive(Clone, Copy)]
pub enum Reply {
    Nothing,
    Bool(bool),
    Int(i64),
    Text(&'static str),
    /// Nil for `None`.
    One(Option<Handle>),
    Two(Option<(Cell, Dir)>),
    /// So many things of [`Call::list`].
    List(usize),
}

/// The arguments of a running call, counted from 1.
pub struct Call {
    state: *mut ffi::lua_State,
    pub list: [ThingId; LONGEST_LIST],
}

// SAFETY: a `Call` exists only within its C function, whose arguments stay on the stack. Lua lets such a
// function read any of its first 20 slots, and none of the calls here allocates or raises an error.
impl Call {
    pub fn is_absent(&self, at: c_int) -> bool {
        unsafe { ffi::lua_isnoneornil(self.state, at) != 0 }
    }

    pub fn handle(&self, at: c_int) -> Option<Handle> {
        let is_handle = unsafe { ffi::lua_type(self.state, at) } == ffi::LUA_TLIGHTUSERDATA;
        from_bits(is_handle.then(|| unsafe { ffi::lua_touserdata(self.state, at) }.addr())?)
    }

    pub fn text(&self, at: c_int) -> Option<&str> {
        let (is_text, mut length) = (unsafe { ffi::lua_type(self.state, at) } == ffi::LUA_TSTRING, 0);
        let bytes = is_text.then(|| unsafe {
            let start = ffi::lua_tolstring(self.state, at, &mut length);
            std::slice::from_raw_parts(start.cast(), length)
        })?;
        str::from_utf8(bytes).ok()
    }

    /// The tags of a name, or of a list of them.
    pub fn tags(&self, at: c_int, vocabulary: &Vocabulary) -> Option<Tags> {
        if unsafe { ffi::lua_type(self.state, at) } != ffi::LUA_TTABLE {
            return vocabulary.tag(self.text(at)?).map(Tags::from);
        }
        let mut tags = Tags::NONE;
        for index in 1..=MAX_TAGS as i64 {
            let is_end = unsafe { ffi::lua_rawgeti(self.state, at, index) } == ffi::LUA_TNIL;
            let tag = self.text(-1).and_then(|name| vocabulary.tag(name));
            unsafe { ffi::lua_pop(self.state, 1) };
            if is_end {
                break;
            }
            tags |= tag?;
        }
        // The copy of a stored list looks empty from here.
        (tags != Tags::NONE).then_some(tags)
    }
}

/// A function that tries a short cut, and else calls the full function, which must hold on to the host.
pub fn wrap(lua: &Lua, host: &Rc<Host>, full: Function, shortcut: Shortcut) -> mlua::Result<Function> {
    let upvalues =
        (full, LightUserData(Rc::as_ptr(host).cast_mut().cast()), LightUserData(shortcut as *mut _));
    // SAFETY: the three values are on the stack, and become the upvalues that `try_shortcut` expects.
    unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, try_shortcut, 3)) }
}

/// The `__index` of all handles: a method, or else what a function from [`wrap`] gives.
pub fn indexer(lua: &Lua, methods: Table, property: Function) -> mlua::Result<Function> {
    // SAFETY: it takes over the three upvalues of `property`, and has the methods as its fourth.
    unsafe {
        lua.exec_raw((property, methods), |state| {
            (1..=3).for_each(|upvalue| _ = ffi::lua_getupvalue(state, 1, upvalue));
            ffi::lua_pushvalue(state, 2);
            ffi::lua_pushcclosure(state, index, 4);
            ffi::lua_replace(state, 1);
            ffi::lua_settop(state, 1);
        })
    }
}

unsafe extern "C-unwind" fn index(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls it with a handle and a key, and `indexer` has set its upvalues.
    unsafe {
        ffi::lua_pushvalue(state, 2);
        if ffi::lua_rawget(state, ffi::lua_upvalueindex(4)) != ffi::LUA_TNIL {
            return 1;
        }
        ffi::lua_pop(state, 1);
        try_shortcut(state)
    }
}

unsafe extern "C-unwind" fn try_shortcut(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `wrap` has set the upvalues. The host outlives them, since the first one holds it.
    unsafe {
        let host = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(2)).cast::<Host>();
        let shortcut =
            std::mem::transmute::<*mut _, Shortcut>(ffi::lua_touserdata(state, ffi::lua_upvalueindex(3)));
        let mut call = Call { state, list: [ThingId::LEVEL; LONGEST_LIST] };
        // A trace needs the running line, which only the full functions find.
        let may_cut = host.calls.phase() != Phase::Loading && !host.recorder.is_on();
        if may_cut && let Some(reply) = shortcut(host, &mut call) {
            return push(&call, reply);
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
        ffi::lua_gettop(state)
    }
}

/// Puts a reply on the stack, and returns how many values that is.
unsafe fn push(call: &Call, reply: Reply) -> c_int {
    let state = call.state;
    // SAFETY: a C function has room for 20 values.
    unsafe {
        let push_handle = |handle: Option<Handle>| match handle {
            Some(handle) => {
                ffi::lua_pushlightuserdata(state, std::ptr::without_provenance_mut(to_bits(handle)))
            }
            None => ffi::lua_pushnil(state),
        };
        match reply {
            Reply::Nothing => return 0,
            Reply::Bool(value) => ffi::lua_pushboolean(state, value.into()),
            Reply::Int(value) => ffi::lua_pushinteger(state, value),
            Reply::Text(text) => _ = ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len()),
            Reply::One(handle) => push_handle(handle),
            Reply::Two(step) => {
                push_handle(step.map(|(cell, _)| Handle::Cell(cell)));
                push_handle(step.map(|(_, dir)| Handle::Dir(dir)));
                return 2;
            }
            Reply::List(length) => {
                ffi::lua_createtable(state, length as c_int, 0);
                for (&id, at) in call.list[..length].iter().zip(1..) {
                    push_handle(Some(Handle::Thing(id)));
                    ffi::lua_rawseti(state, -2, at);
                }
            }
        }
    }
    1
}
