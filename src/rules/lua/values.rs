//! How things, cells, directions, moves and plain values cross into Lua.
//!
//! A handle is a light userdata that holds a number. So it costs no allocation, equals itself,
//! works as a table key, and has no room for hidden state.

use std::ffi::{c_int, c_void};

use mlua::state::RawLua;
use mlua::{FromLua, IntoLua, LightUserData, Lua, ffi};

use super::errors::mistake;
use super::lists;
use crate::rules::model::Handle;
use crate::world::{Cell, Dir, Float, ThingId, Value, World};

/// The low bits of a handle say what it is.
const TYPE_BITS: u32 = 3;

/// The handle that a value is, if any.
pub fn handle_of(value: &mlua::Value) -> Option<Handle> {
    from_bits(value.as_light_userdata()?.0.addr())
}

/// The handle at a valid stack index, if any. The address of a full userdata is aligned, so it is no handle.
#[inline]
pub unsafe fn handle_at(lua: &RawLua, index: c_int) -> Option<Handle> {
    from_bits(unsafe { ffi::lua_touserdata(lua.state(), index) }.addr())
}

#[inline]
fn from_bits(bits: usize) -> Option<Handle> {
    let payload = bits as u32 >> TYPE_BITS;
    match bits & ((1 << TYPE_BITS) - 1) {
        1 => Some(Handle::Thing(ThingId(payload))),
        2 => Some(Handle::Cell(Cell(payload))),
        3 => Some(Handle::Dir(Dir::ALL[payload as usize % 4])),
        4 => Some(Handle::Move(payload)),
        _ => None,
    }
}

#[inline]
fn to_pointer(handle: Handle) -> *mut c_void {
    let (kind, payload) = match handle {
        Handle::Thing(id) => (1, id.0),
        Handle::Cell(cell) => (2, cell.0),
        Handle::Dir(dir) => (3, dir as u32),
        Handle::Move(serial) => (4, serial),
    };
    std::ptr::without_provenance_mut((payload << TYPE_BITS | kind) as usize)
}

impl IntoLua for Handle {
    fn into_lua(self, _: &Lua) -> mlua::Result<mlua::Value> {
        Ok(mlua::Value::LightUserData(LightUserData(to_pointer(self))))
    }

    #[inline]
    unsafe fn push_into_stack(self, lua: &RawLua) -> mlua::Result<()> {
        // SAFETY: the caller has made room on the stack.
        unsafe { ffi::lua_pushlightuserdata(lua.state(), to_pointer(self)) };
        Ok(())
    }
}

/// What a value is, in a modder's words.
pub fn describe(value: &mlua::Value) -> String {
    match (handle_of(value), value) {
        (Some(handle), _) => format!("a {}", handle.noun()),
        (None, mlua::Value::Nil) => "nil".to_owned(),
        (None, mlua::Value::Integer(_)) => "a number".to_owned(),
        (None, _) => format!("a {}", value.type_name()),
    }
}

/// The error for a value of the wrong sort.
pub fn unexpected(wanted: &str, value: &mlua::Value) -> mlua::Error {
    let advice = match value {
        mlua::Value::Nil => {
            "check the spelling, and test with `if` what may be nil, such as the result of `find`"
        }
        _ => "check the order of the arguments, and that a method is called with `:`, not `.`",
    };
    mistake(format!("expected {wanted}, but got {}", describe(value)), advice)
}

/// The error for an argument that is not the handle wanted, which is often a method's `self`.
#[cold]
fn misplaced(wanted: &str, value: &mlua::Value) -> mlua::Error {
    let advice = "check the arguments, and that a method is called with a colon: `cell:find(\"box\")`";
    mistake(format!("expected {wanted}, but got {}", describe(value)), advice)
}

macro_rules! impl_handle_conversions {
    ($type:ty, $variant:ident, $wanted:literal) => {
        impl FromLua for $type {
            fn from_lua(value: mlua::Value, _: &Lua) -> mlua::Result<Self> {
                match handle_of(&value) {
                    Some(Handle::$variant(inner)) => Ok(inner),
                    _ => Err(misplaced($wanted, &value)),
                }
            }

            #[inline]
            unsafe fn from_stack(index: c_int, lua: &RawLua) -> mlua::Result<Self> {
                // SAFETY: the caller gives a valid index.
                match unsafe { handle_at(lua, index) } {
                    Some(Handle::$variant(inner)) => Ok(inner),
                    _ => Err(misplaced($wanted, &unsafe { mlua::Value::from_stack(index, lua) }?)),
                }
            }
        }

        impl IntoLua for $type {
            #[inline]
            fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
                Handle::$variant(self).into_lua(lua)
            }

            #[inline]
            unsafe fn push_into_stack(self, lua: &RawLua) -> mlua::Result<()> {
                unsafe { Handle::$variant(self).push_into_stack(lua) }
            }
        }
    };
}

impl_handle_conversions!(ThingId, Thing, "a thing");
impl_handle_conversions!(Cell, Cell, "a cell");
impl_handle_conversions!(Dir, Dir, "a direction such as UP");

/// The longest text that a field can hold, in bytes.
const MAX_TEXT: usize = 4096;

/// The longest list that it can hold.
const MAX_LIST: usize = 4096;

/// What keeping a field costs beyond the usual, in Lua instructions: one for every few bytes.
pub fn weight(name: &str, value: Option<&Value>) -> usize {
    name.len() / 8
        + match value {
            Some(Value::Text(text)) => text.len() / 8,
            Some(Value::List(items)) => items.iter().map(|item| 2 + weight("", Some(item))).sum(),
            _ => 0,
        }
}

/// Converts a stored value to a Lua value.
#[inline]
pub fn to_lua(value: Option<&Value>, world: &World, lua: &Lua) -> mlua::Result<mlua::Value> {
    match value {
        None => Ok(mlua::Nil),
        Some(Value::Bool(value)) => value.into_lua(lua),
        Some(Value::Int(value)) => value.into_lua(lua),
        Some(Value::Float(value)) => value.get().into_lua(lua),
        Some(Value::Text(value)) => (&**value).into_lua(lua),
        Some(Value::Dir(value)) => value.into_lua(lua),
        Some(Value::Cell(pos)) => world.grid.cell(*pos).into_lua(lua),
        Some(Value::Thing(id)) => world.is_present(*id).then_some(*id).into_lua(lua),
        Some(Value::List(items)) => {
            let items = present_items(items, world)
                .map(|item| to_lua(Some(item), world, lua))
                .collect::<mlua::Result<_>>()?;
            lists::proxy(lua, items)?.into_lua(lua)
        }
    }
}

/// The items of a stored list, without the things that have been removed.
pub fn present_items<'a>(items: &'a [Value], world: &World) -> impl Iterator<Item = &'a Value> {
    items.iter().filter(|item| item.things().all(|id| world.is_present(id)))
}

/// Converts a Lua value to one that the journal can store. Nil is `None`.
pub fn from_lua(value: &mlua::Value, world: &World) -> mlua::Result<Option<Value>> {
    Ok(Some(match (handle_of(value), value) {
        (Some(Handle::Dir(dir)), _) => Value::Dir(dir),
        (Some(Handle::Cell(cell)), _) => Value::Cell(world.grid.pos(cell)),
        (Some(Handle::Thing(id)), _) => return Ok(world.is_present(id).then_some(Value::Thing(id))),
        (_, mlua::Value::Table(list)) => list_from_lua(&lists::items(list)?, world)?,
        (_, mlua::Value::Nil) => return Ok(None),
        (_, mlua::Value::Boolean(value)) => Value::Bool(*value),
        (_, mlua::Value::Integer(value)) => Value::Int(*value),
        // Lua holds 2.0 equal to 2, so the hash must too.
        (_, mlua::Value::Number(value)) if *value == (*value as i64) as f64 => Value::Int(*value as i64),
        (_, mlua::Value::Number(value)) => Value::Float(Float::new(*value)),
        (_, mlua::Value::String(text)) if text.as_bytes().len() > MAX_TEXT => {
            return Err(mistake(
                format!("a stored text is limited to {MAX_TEXT} bytes"),
                "split it over several fields",
            ));
        }
        (_, mlua::Value::String(text)) => text.to_string_lossy().as_str().into(),
        _ => {
            let advice = "store a number, text, boolean, direction, cell or thing, or a list of those";
            return Err(mistake(format!("{} cannot be stored", describe(value)), advice));
        }
    }))
}

fn list_from_lua(list: &mlua::Table, world: &World) -> mlua::Result<Value> {
    let length = list.raw_len();
    if length > MAX_LIST {
        return Err(mistake(
            format!("a stored list is limited to {MAX_LIST} entries"),
            "split it over several fields",
        ));
    }
    let items = (1..=length).map(|at| list.raw_get(at)).collect::<mlua::Result<Vec<mlua::Value>>>()?;
    let has_more =
        list.pairs::<mlua::Value, mlua::Value>().nth(length).is_some() || list.metatable().is_some();
    if has_more || items.iter().any(|item| item.is_table() || item.is_nil()) {
        let advice = "store a plain list such as `{ 1, 2 }`, with no names, gaps or tables in it, or use several fields";
        return Err(mistake("this table cannot be stored", advice));
    }
    let items = items.iter().filter_map(|item| from_lua(item, world).transpose());
    Ok(Value::List(items.collect::<mlua::Result<_>>()?))
}
