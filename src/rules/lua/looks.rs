//! Reading a look from a Lua table.

use std::sync::Arc;

use mlua::{Table, UserDataRef};

use super::bitmaps::{Image, parse_color, read_sprite};
use super::errors::mistake;
use super::spec::Spec;
use super::values::unexpected;
use crate::rules::model::look::{Color, Figure, Look, Mark, Shape};

pub const KEYS: [&str; 13] = [
    "shape", "points", "text", "sprite", "palette", "image", "color", "size", "x", "y", "stroke", "dashed",
    "dir",
];
/// How many marks one look can have, or corners one polygon.
const MAX_PARTS: usize = 256;
/// How many marks, lists and gaps one look can have in all.
const MAX_VISITS: usize = 4 * MAX_PARTS;
/// How deep lists of marks can nest.
const MAX_DEPTH: usize = 8;
/// The colour of a mark that names none.
const PLAIN: Color = [0xe8, 0xec, 0xf4, 0xff];

/// The keys that say what a mark shows. The first that it has counts.
const FIGURES: [&str; 5] = ["text", "points", "sprite", "image", "shape"];

/// A mark, a list of looks, or nil or false for nothing. `warn` hears of the keys that have no effect.
pub fn read_look(value: &mlua::Value, warn: &dyn Fn(&str)) -> mlua::Result<Look> {
    let mut look = Look::default();
    gather(value, 0, &mut 0, &mut look, warn)?;
    Ok(look)
}

/// What keeping a look costs, in Lua instructions.
pub fn look_weight(look: &Look) -> usize {
    let weight = |mark: &Mark| match &mark.figure {
        // An image is shared, and was paid for when it was loaded.
        Figure::Bitmap(bitmap) if Arc::strong_count(bitmap) == 1 => bitmap.pixels.len() / 2,
        Figure::Polygon(points) => points.len(),
        _ => 0,
    };
    look.0.iter().map(|mark| 8 + weight(mark)).sum()
}

fn gather(
    value: &mlua::Value,
    depth: usize,
    visits: &mut usize,
    look: &mut Look,
    warn: &dyn Fn(&str),
) -> mlua::Result<()> {
    *visits += 1;
    if depth > MAX_DEPTH || *visits > MAX_VISITS || look.0.len() >= MAX_PARTS {
        return Err(mistake(
            format!("a look is limited to {MAX_PARTS} marks, nested {MAX_DEPTH} deep"),
            "draw fine detail with a `sprite` or an `image`",
        ));
    }
    match value {
        mlua::Value::Nil | mlua::Value::Boolean(false) => {}
        mlua::Value::Table(list) if list.raw_len() > 0 || list.is_empty() => {
            for index in 1..=list.raw_len().min(MAX_PARTS + 1) {
                gather(&list.raw_get(index)?, depth + 1, visits, look, warn)?;
            }
            let mut keys = list.pairs::<mlua::Value, mlua::Value>().take(MAX_VISITS).flatten();
            if keys.any(|(key, _)| key.is_string()) {
                warn("a list of looks ignores named keys: put them in a mark, in braces of its own");
            }
        }
        _ => {
            let spec = Spec::new(value, "a look", &KEYS)?;
            let mark = read_mark(&spec)?;
            if let Some(why) = ignored_key(&spec, &mark) {
                warn(&why);
            }
            look.0.push(mark);
        }
    }
    Ok(())
}

fn ignored_key(spec: &Spec, mark: &Mark) -> Option<String> {
    let mut figures = FIGURES.into_iter().filter(|key| spec.has(key));
    match (figures.next()?, figures.next()) {
        (first, Some(second)) => Some(format!(
            "a mark shows one figure, so `{second}` is ignored beside `{first}`: make a list of two marks"
        )),
        (figure, _) if figure != "sprite" && spec.has("palette") => {
            Some("`palette` is ignored without a `sprite`".to_owned())
        }
        _ if mark.dashed && mark.stroke.is_none() => {
            Some("`dashed` is ignored without a `stroke`".to_owned())
        }
        _ => None,
    }
}

fn read_mark(spec: &Spec) -> mlua::Result<Mark> {
    let length = |key| Ok::<_, mlua::Error>(spec.get(key, "a number of cells, such as 0.5")?.map(hundredths));
    let size = match spec.value("size")? {
        mlua::Value::Table(pair) => read_pair(&pair)?,
        _ => length("size")?.map_or((100, 100), |side| (side, side)),
    };
    Ok(Mark {
        figure: read_figure(spec)?,
        color: read_color(spec)?,
        size,
        offset: (length("x")?.unwrap_or(0), length("y")?.unwrap_or(0)),
        stroke: length("stroke")?,
        dashed: spec.flag("dashed")?,
        dir: spec.get("dir", "a direction such as UP")?.unwrap_or_default(),
    })
}

fn read_figure(spec: &Spec) -> mlua::Result<Figure> {
    if let Some(text) = spec.get::<String>("text", "text or a number")? {
        return Ok(Figure::Text(text.chars().take(MAX_PARTS).collect()));
    }
    if let Some(points) = spec.get::<Table>("points", "a list of {x, y} corners")? {
        return Ok(Figure::Polygon(
            points
                .sequence_values()
                .take(MAX_PARTS)
                .map(|pair| read_pair(&pair?))
                .collect::<mlua::Result<_>>()?,
        ));
    }
    if let Some(text) = spec.get::<String>("sprite", "text")? {
        let palette = spec.get("palette", "a table of characters and colors")?;
        return Ok(Figure::Bitmap(Arc::new(read_sprite(&text, palette.as_ref(), read_color(spec)?)?)));
    }
    if let Some(image) = spec.get::<UserDataRef<Image>>("image", "what `image(\"file.png\")` returns")? {
        return Ok(Figure::Bitmap(image.0.clone()));
    }
    let shape = spec.choice("shape", &Shape::NAMED)?;
    shape.map(Figure::Shape).ok_or_else(|| {
        mistake("this look has nothing to draw", "give it a `shape`, `points`, `text`, `sprite` or `image`")
    })
}

/// The `color` of a table: a CSS name or a hexadecimal value.
pub fn read_color(spec: &Spec) -> mlua::Result<Color> {
    spec.get::<String>("color", "text")?.map_or(Ok(PLAIN), |name| parse_color(&name))
}

fn read_pair(pair: &Table) -> mlua::Result<(i16, i16)> {
    let part = |index: usize| {
        pair.raw_get(index)
            .map(hundredths)
            .map_err(|_| unexpected("two numbers", &mlua::Value::Table(pair.clone())))
    };
    Ok((part(1)?, part(2)?))
}

fn hundredths(cells: f64) -> i16 {
    (cells * 100.0).round() as i16
}
