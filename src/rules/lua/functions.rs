//! Calls a mod's Lua function for the host, and reads its answer.

use std::rc::{Rc, Weak};
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Variadic};

use super::errors::explain;
use super::lists::ChangedLists;
use super::looks::{look_weight, read_look};
use super::values::{from_lua, handle_of};
use crate::problem::Problem;
use crate::rules::host::{Host, clipped};
use crate::rules::model::look::{Look, LookPool};
use crate::rules::model::{Callback, Detour, Handle, ModFunction, ModLine};
use crate::world::{Cell, Dir, ThingId, Value};

#[derive(Debug)]
struct LuaFunction {
    function: Function,
    place: ModLine,
    /// Weak, since the host's rulebook holds this.
    host: Weak<Host>,
    lists: Rc<ChangedLists>,
}

/// Wraps a Lua function that a mod has registered at `place`.
pub fn callback(host: &Rc<Host>, lists: &Rc<ChangedLists>, function: Function, place: ModLine) -> Callback {
    let function = LuaFunction { function, place, host: Rc::downgrade(host), lists: lists.clone() };
    Callback { function: Rc::new(function), place }
}

impl LuaFunction {
    fn host(&self) -> Rc<Host> {
        self.host.upgrade().expect("only its host calls a function")
    }

    #[inline]
    fn call<R: FromLuaMulti>(&self, args: impl IntoLuaMulti) -> Result<R, Problem> {
        let changed_before = self.lists.count();
        let result = self.function.call(args).map_err(|error| self.explain(&error));
        if self.lists.count() == changed_before {
            return result;
        }
        let checked = self.check_lists(changed_before);
        result.and_then(|answer| checked.map(|()| answer))
    }

    /// Fails if the call has changed the copy of a stored list to no effect.
    fn check_lists(&self, changed_before: usize) -> Result<(), Problem> {
        let lost = self.lists.find_lost_after(changed_before).map_err(|error| self.explain(&error))?;
        let Some(place) = lost else { return Ok(()) };
        let message = "this changes a copy of a stored list, and the copy is never stored";
        let advice = "store it again: `local list = vars.list  table.insert(list, x)  vars.list = list`";
        Err(self.host().sources.problem(place, message).advise(advice))
    }

    #[cold]
    fn explain(&self, error: &mlua::Error) -> Problem {
        explain(&self.host().sources, error, self.place)
    }

    fn wrong_answer(&self, message: &str) -> Problem {
        self.host().sources.problem(self.place, message)
    }
}

impl ModFunction for LuaFunction {
    fn run(&self, arguments: &[Handle]) -> Result<(), Problem> {
        match *arguments {
            [] => self.call(()),
            [only] => self.call(only),
            [first, second] => self.call((first, second)),
            _ => self.call(Variadic::from_iter(arguments.iter().copied())),
        }
    }

    fn test(&self, arguments: &[Handle]) -> Result<bool, Problem> {
        self.call(Variadic::from_iter(arguments.iter().copied()))
    }

    fn fault(&self) -> Result<Option<(String, Option<String>)>, Problem> {
        let (fault, advice): (Option<String>, Option<String>) = self.call(())?;
        Ok(fault.map(|fault| (fault, advice)))
    }

    fn detour(&self, cell: Cell, dir: Dir) -> Result<Detour, Problem> {
        let (to, turned): (mlua::Value, Option<Dir>) = self.call((cell, dir))?;
        match (handle_of(&to), to) {
            (Some(Handle::Cell(to)), _) => Ok(Detour::To(to, turned.unwrap_or(dir))),
            (_, mlua::Value::Nil) => Ok(Detour::None),
            (_, mlua::Value::Boolean(false)) => Ok(Detour::Barred),
            _ => Err(self.wrong_answer("a `step` hook returns a cell, false or nothing")),
        }
    }

    fn reason_to_lose(&self) -> Result<Option<String>, Problem> {
        match self.call(())? {
            mlua::Value::Nil | mlua::Value::Boolean(false) => Ok(None),
            mlua::Value::String(reason) => Ok(Some(clipped(&reason.to_string_lossy()))),
            _ => Err(self.wrong_answer("a `lose` hook returns the reason as text, or nothing")),
        }
    }

    fn readout(&self) -> Result<Option<String>, Problem> {
        match self.call(())? {
            mlua::Value::Nil | mlua::Value::Boolean(false) => Ok(None),
            mlua::Value::String(text) => Ok(Some(clipped(&text.to_string_lossy()))),
            mlua::Value::Integer(number) => Ok(Some(number.to_string())),
            mlua::Value::Number(number) => Ok(Some(number.to_string())),
            _ => Err(self.wrong_answer("the panel takes text, a number or nothing")),
        }
    }

    fn number(&self) -> Result<Option<f64>, Problem> {
        self.call(())
    }

    fn value(&self, thing: ThingId) -> Result<Option<Value>, Problem> {
        from_lua(&self.call(thing)?, &self.host().world.borrow()).map_err(|error| self.explain(&error))
    }

    fn look(&self, owner: Handle, pool: &mut LookPool) -> Result<Arc<Look>, Problem> {
        let table: mlua::Value = self.call(owner)?;
        let address = table.to_pointer().addr();
        if table.is_table()
            && let Some((_, look)) = pool.by_table.get(&address)
        {
            return Ok(look.clone());
        }
        let host = self.host();
        let look = read_look(&table, &|why| host.sources.warn_at(self.place, why))
            .map_err(|error| self.explain(&error))?;
        let look = pool.known.get(&look).cloned().unwrap_or_else(|| Arc::new(look));
        if pool.known.insert(look.clone()) {
            host.spend(look_weight(&look))?;
            pool.by_table.insert(address, (Box::new(table), look.clone()));
        }
        Ok(look)
    }

    fn is_constant(&self) -> bool {
        self.function.info().num_upvalues == 0
    }
}
