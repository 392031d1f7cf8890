//! The functions whose last digit differs between C libraries. Every platform takes them from `libm`, so that
//! a solution plays the same in the program and in a page.
//!
//! Lua's other calls of the C library have one right answer: `sqrt`, `fmod` for `%`, `floor` and the like.

use mlua::{Lua, Table};

/// Lua's `^` has no hook, and calls C's `pow`. The linker gives it this one in place of the C library's.
// SAFETY: it has the signature and the meaning of the function that it replaces.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

/// The functions, by their names in Lua's `math`.
pub fn functions(lua: &Lua) -> mlua::Result<Table> {
    let functions = lua.create_table()?;
    for (name, function) in [
        ("acos", libm::acos as fn(f64) -> f64),
        ("asin", libm::asin),
        ("cos", libm::cos),
        ("cosh", libm::cosh),
        ("exp", libm::exp),
        ("log10", libm::log10),
        ("sin", libm::sin),
        ("sinh", libm::sinh),
        ("tan", libm::tan),
        ("tanh", libm::tanh),
    ] {
        functions.set(name, lua.create_function(move |_, x| Ok(function(x)))?)?;
    }
    let atan = lua.create_function(|_, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0))))?;
    functions.set("atan", &atan)?;
    functions.set("atan2", atan)?;
    functions.set("log", lua.create_function(|_, (x, base)| Ok(log(x, base)))?)?;
    functions.set("pow", lua.create_function(|_, (base, exponent)| Ok(pow(base, exponent)))?)?;
    Ok(functions)
}

fn log(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}
