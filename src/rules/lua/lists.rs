//! The copies of stored lists that mods read, and the error for a change to one that is then lost.
//!
//! A copy is a proxy, whose metatable in `sandbox/library/lists.lua` notes each use. A mod may change a copy
//! and then store it or read from it. A change that nothing follows was meant for the stored list.

use std::cell::RefCell;
use std::ptr::without_provenance_mut;

use mlua::{LightUserData, Lua, Table};

use crate::rules::model::ModLine;

// These keys of a proxy are no handles, so a mod cannot make them.

/// The key of the table that holds the items.
pub const ITEMS: LightUserData = LightUserData(without_provenance_mut(0));
/// The key of a flag: true after a change, false once the list has been used since, and nil before any change.
pub const IS_UNUSED: LightUserData = LightUserData(without_provenance_mut(8));

/// The name of the proxies' metatable in Lua's registry.
pub const METATABLE: &str = "list";

/// Wraps the items of a stored list in a proxy table that notices changes.
pub fn proxy(lua: &Lua, items: Vec<mlua::Value>) -> mlua::Result<Table> {
    let proxy = lua.create_table_from([(ITEMS, items)])?;
    proxy.set_metatable(Some(lua.named_registry_value(METATABLE)?))?;
    Ok(proxy)
}

/// The items of a proxy, which counts as a use of it. Any other table is returned as it is.
pub fn items(list: &Table) -> mlua::Result<Table> {
    let Some(items) = list.raw_get(ITEMS)? else { return Ok(list.clone()) };
    if list.raw_get(IS_UNUSED)? {
        list.raw_set(IS_UNUSED, false)?;
    }
    Ok(items)
}

/// The proxies that the running hooks have changed, each with the line of its first change.
#[derive(Debug, Default)]
pub struct ChangedLists(RefCell<Vec<(Table, ModLine)>>);

impl ChangedLists {
    pub fn add(&self, proxy: Table, place: ModLine) {
        self.0.borrow_mut().push((proxy, place));
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// Forgets all but the first `count` proxies, and returns the line of a change that has been lost, if any.
    pub fn find_lost_after(&self, count: usize) -> mlua::Result<Option<ModLine>> {
        let (changed, mut lost) = (self.0.borrow_mut().split_off(count), None);
        for (proxy, place) in changed {
            if proxy.raw_get(IS_UNUSED)? {
                lost = lost.or(Some(place));
            }
            proxy.raw_set(IS_UNUSED, mlua::Nil)?;
        }
        Ok(lost)
    }
}
