//! Reading a look from a Lua table.

use std::sync::Arc;
use std::time::Duration;

use mlua::{FromLua, Table, UserDataRef};

use super::bitmaps::{Image, parse_color, read_sprite};
use super::checked_table::CheckedTable;
use super::errors::mistake;
use super::lists;
use super::values::{handle_of, unexpected};
use crate::rules::model::Handle;
use crate::rules::model::look::{Color, Figure, Look, Mark, Mood, Shape};

pub const KEYS: [&str; 21] = [
    "shape", "points", "text", "sprite", "palette", "image", "tile", "color", "size", "x", "y", "stroke",
    "dashed", "dir", "angle", "overflow", "when", "lean", "seconds", "walk", "idle",
];
/// A frame has no frames of its own.
const FRAME_KEYS: &[&str] = KEYS.split_at(KEYS.len() - 2).0;
/// How many marks and frames one look can have, or corners one polygon.
const MAX_PARTS: usize = 256;
/// How many marks, lists and gaps one look can have in all.
const MAX_VISITS: usize = 4 * MAX_PARTS;
/// How deep lists of marks can nest.
const MAX_DEPTH: usize = 8;
/// The colour of a mark that names none.
const PLAIN: Color = [0xe8, 0xec, 0xf4, 0xff];
/// The side of a `body` that names none, which leaves a gap between two bodies.
const BODY_SIDE: i16 = 90;
/// How long an idle frame stays unless it says, and the least and the most that it can say.
const SECONDS: (f64, f64, f64) = (0.2, 0.02, 60.0);

/// The keys that say what a mark shows. The first that it has counts.
const FIGURES: [&str; 5] = ["text", "points", "sprite", "image", "shape"];

/// Reads a look: a mark, a list of looks, or nil or false for nothing. `warn` is called for keys that have no effect.
pub fn read_look(value: &mlua::Value, warn: &dyn Fn(&str)) -> mlua::Result<Look> {
    let mut reader = LookReader { marks: Vec::new(), parts: 0, visits: 0, warn };
    reader.gather(value, 0)?;
    Ok(Look::new(reader.marks))
}

/// What keeping a look costs, in Lua instructions.
pub fn look_weight(look: &Look) -> usize {
    let weight = |mark: &Mark| match &mark.figure {
        // An image is shared, and was paid for when it was loaded.
        Figure::Bitmap(bitmap) if Arc::strong_count(bitmap) == 1 => bitmap.pixels.len() / 2,
        Figure::Polygon(points) => points.len(),
        _ => 0,
    };
    look.marks().iter().flat_map(Mark::with_frames).map(|mark| 8 + weight(mark)).sum()
}

/// Collects the marks of a look from nested Lua tables.
struct LookReader<'a> {
    marks: Vec<Mark>,
    /// How many marks and frames have been read.
    parts: usize,
    visits: usize,
    warn: &'a dyn Fn(&str),
}

impl LookReader<'_> {
    fn visit(&mut self, depth: usize) -> mlua::Result<()> {
        self.visits += 1;
        if depth > MAX_DEPTH || self.visits > MAX_VISITS || self.parts >= MAX_PARTS {
            return Err(mistake(
                format!("a look is limited to {MAX_PARTS} marks, nested {MAX_DEPTH} deep"),
                "draw fine detail with a `sprite` or an `image`; each frame counts as a mark",
            ));
        }
        Ok(())
    }

    fn gather(&mut self, value: &mlua::Value, depth: usize) -> mlua::Result<()> {
        self.visit(depth)?;
        match value {
            mlua::Value::Nil | mlua::Value::Boolean(false) => {}
            mlua::Value::Table(list) if list.raw_len() > 0 || list.is_empty() => {
                for index in 1..=list.raw_len().min(MAX_PARTS + 1) {
                    self.gather(&list.raw_get(index)?, depth + 1)?;
                }
                let mut keys = list.pairs::<mlua::Value, mlua::Value>().take(MAX_VISITS).flatten();
                if keys.any(|(key, _)| key.is_string()) {
                    (self.warn)(
                        "a list of looks ignores named keys: put them in a mark, in braces of its own",
                    );
                }
            }
            _ => {
                let spec = CheckedTable::new(value, "a look", &KEYS)?;
                let mut mark = read_mark(Keys { own: &spec, inherited: None })?;
                self.parts += 1;
                mark.walk = self.frames(&spec, "walk")?.into_iter().map(|(frame, _)| frame).collect();
                mark.idle = self.frames(&spec, "idle")?;
                if let Some(why) = ignored_key(&spec, &mark) {
                    (self.warn)(&why);
                }
                self.marks.push(mark);
            }
        }
        Ok(())
    }

    /// The frames under one key of a mark, each with how long it stays.
    fn frames(&mut self, mark: &CheckedTable, key: &str) -> mlua::Result<Vec<(Mark, Duration)>> {
        let Some(list) = mark.get::<Table>(key, "a list of frames")? else { return Ok(Vec::new()) };
        let list = lists::items(&list)?;
        if list.raw_len() == 0 && !list.is_empty() {
            let advice = format!("put each frame in braces of its own: `{key} = {{ {{}}, {{ y = -0.1 }} }}`");
            return Err(mistake(format!("`{key}` must be a list of frames"), advice));
        }
        let frame = |index| {
            self.visit(0)?;
            self.parts += 1;
            read_frame(&list.raw_get(index)?, mark)
        };
        (1..=list.raw_len()).map(frame).collect()
    }
}

/// The keys of a mark, or those of a frame before those of its mark.
#[derive(Clone, Copy)]
struct Keys<'a> {
    own: &'a CheckedTable,
    inherited: Option<&'a CheckedTable>,
}

impl<'a> Keys<'a> {
    /// The table to read some keys from.
    fn with(self, keys: &[&str]) -> &'a CheckedTable {
        match self.inherited {
            Some(inherited) if !keys.iter().any(|key| self.own.has(key)) => inherited,
            _ => self.own,
        }
    }

    fn get<T: FromLua>(self, key: &str, wanted: &str) -> mlua::Result<Option<T>> {
        self.with(&[key]).get(key, wanted)
    }

    fn value(self, key: &str) -> mlua::Result<mlua::Value> {
        self.with(&[key]).value(key)
    }

    fn flag(self, key: &str) -> mlua::Result<bool> {
        self.with(&[key]).flag(key)
    }
}

/// Reads a frame: a table of the keys that differ from its mark's, the number of a tile, or false for nothing.
fn read_frame(frame: &mlua::Value, mark: &CheckedTable) -> mlua::Result<(Mark, Duration)> {
    let own = CheckedTable::new(if frame.is_table() { frame } else { &mlua::Nil }, "a frame", FRAME_KEYS)?;
    let keys = Keys { own: &own, inherited: Some(mark) };
    let shown = match (frame, read_image(mark)?) {
        (mlua::Value::Table(_), _) => read_mark(keys)?,
        (mlua::Value::Boolean(false), _) => Mark { size: (0, 0), ..Mark::of(Figure::Shape(Shape::Tile)) },
        (mlua::Value::Integer(_) | mlua::Value::Number(_), Some(image)) => {
            Mark { figure: Figure::Bitmap(image.tile(frame)?), ..read_mark(keys)? }
        }
        _ => {
            return Err(unexpected(
                "a table of keys, a tile of the mark's `image`, or false for a frame",
                frame,
            ));
        }
    };
    let (usual, least, most) = SECONDS;
    let seconds = keys.get("seconds", "a number")?.unwrap_or(usual);
    if !(least..=most).contains(&seconds) {
        let message = format!("`seconds` must be from {least} to {most}, not {seconds}");
        return Err(mistake(message, "give the time for which a frame stays, such as 0.25"));
    }
    Ok((shown, Duration::from_millis((seconds * 1000.0).round() as u64)))
}

fn ignored_key(spec: &CheckedTable, mark: &Mark) -> Option<String> {
    let mut figures = FIGURES.into_iter().filter(|key| spec.has(key));
    match (figures.next()?, figures.next()) {
        (first, Some(second)) => Some(format!(
            "a mark shows one figure, so `{second}` is ignored beside `{first}`: make a list of two marks"
        )),
        (figure, _) if figure != "sprite" && spec.has("palette") => {
            Some("`palette` is ignored without a `sprite`".to_owned())
        }
        (figure, _) if figure != "image" && spec.has("tile") => {
            Some("`tile` is ignored without an `image`".to_owned())
        }
        _ if mark.idle.is_empty() && spec.has("seconds") => {
            Some("`seconds` is ignored without `idle`".to_owned())
        }
        _ if mark.is_joined() && (mark.overflow || spec.has("angle")) => {
            Some("`angle` and `overflow` are ignored on a `wall` or a `body`".to_owned())
        }
        _ if mark.dashed && mark.stroke.is_none() => {
            Some("`dashed` is ignored without a `stroke`".to_owned())
        }
        _ => None,
    }
}

fn read_mark(keys: Keys) -> mlua::Result<Mark> {
    let length = |key| Ok::<_, mlua::Error>(keys.get(key, "a number of cells, such as 0.5")?.map(hundredths));
    let size = match keys.value("size")? {
        mlua::Value::Table(pair) => Some(read_pair(&pair)?),
        _ => length("size")?.map(|side| (side, side)),
    };
    let figure = read_figure(keys)?;
    let usual_side = if figure == Figure::Shape(Shape::Body) { BODY_SIDE } else { 100 };
    Ok(Mark {
        color: read_color(keys.with(&["color"]))?,
        size: size.unwrap_or((usual_side, usual_side)),
        offset: (length("x")?.unwrap_or(0), length("y")?.unwrap_or(0)),
        stroke: length("stroke")?,
        dashed: keys.flag("dashed")?,
        dir: keys.get("dir", "a direction such as UP")?.unwrap_or_default(),
        angle: read_angle(keys)?,
        overflow: keys.flag("overflow")?,
        when: keys.get::<String>("when", "the name of a mood")?.map(|name| read_mood(&name)).transpose()?,
        lean: length("lean")?.unwrap_or(0),
        ..Mark::of(figure)
    })
}

fn read_mood(name: &str) -> mlua::Result<Mood> {
    let mood = Mood::NAMED.into_iter().find(|(known, _)| *known == name).map(|(_, mood)| mood);
    mood.ok_or_else(|| {
        mistake(
            format!("there is no mood `{name}`"),
            crate::problem::did_you_mean(name, Mood::NAMED.map(|(name, _)| name)),
        )
    })
}

fn read_angle(keys: Keys) -> mlua::Result<i16> {
    let degrees = match handle_of(&keys.value("angle")?) {
        Some(Handle::Dir(dir)) => f64::from(dir as u8) * 90.0,
        _ => keys.get("angle", "a number of degrees or a direction")?.unwrap_or(0.0),
    };
    Ok(degrees.round().rem_euclid(360.0) as i16)
}

fn read_image(spec: &CheckedTable) -> mlua::Result<Option<UserDataRef<Image>>> {
    spec.get("image", "what `image(\"file.png\")` returns")
}

fn read_figure(keys: Keys) -> mlua::Result<Figure> {
    let spec = keys.with(&FIGURES);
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
        let palette = keys.get("palette", "a table of characters and colors")?;
        let color = read_color(keys.with(&["color"]))?;
        return Ok(Figure::Bitmap(Arc::new(read_sprite(&text, palette.as_ref(), color)?)));
    }
    if let Some(image) = read_image(spec)? {
        return Ok(Figure::Bitmap(image.tile(&keys.value("tile")?)?));
    }
    let shape = spec.choice("shape", &Shape::NAMED)?;
    shape.map(Figure::Shape).ok_or_else(|| {
        mistake("this look has nothing to draw", "give it a `shape`, `points`, `text`, `sprite` or `image`")
    })
}

/// Reads the `color` of a table: a CSS name or a hexadecimal value.
pub fn read_color(spec: &CheckedTable) -> mlua::Result<Color> {
    spec.get::<String>("color", "text")?.map_or(Ok(PLAIN), |name| parse_color(&name))
}

fn read_pair(pair: &Table) -> mlua::Result<(i16, i16)> {
    let pair = lists::items(pair)?;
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
