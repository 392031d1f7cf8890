//! The COLLISIONLAYERS section, and the checks that need every object's layer.

use std::collections::HashMap;

use super::super::model::{Layer, Meaning, ObjectId};
use super::forks;
use super::lines::{Section, words};
use super::reader::Reader;
use crate::problem::Problem;

pub fn read(reader: &mut Reader, section: &Section) -> Result<(), Problem> {
    let mut layer_of = HashMap::new();
    for (index, line) in section.code().enumerate() {
        forks::check_layer(reader, line)?;
        let (number, text) = (line.origin.line, line.joined().replace(',', " "));
        let mut layer = Layer { origin: line.origin.clone(), names: Vec::new(), objects: Vec::new() };
        for name in words(&text) {
            let (meaning, objects) = reader.resolve(number, name)?;
            if meaning == Meaning::Aggregate {
                let message = format!("`{name}` is defined with `and`, so its objects cannot share a layer");
                return Err(reader.problem(number, message));
            }
            for id in objects {
                match layer_of.insert(id, index) {
                    Some(earlier) if earlier == index => continue,
                    Some(_) => {
                        let spelling = &reader.game.objects[id].spelling;
                        reader.warn(
                            number,
                            format!("`{spelling}` is in an earlier layer too, which is ignored"),
                        );
                    }
                    None => {}
                }
                layer.objects.push(id);
            }
            layer.names.push(name.to_lowercase());
        }
        if layer.names.iter().any(|name| name == "background")
            && layer.names.iter().any(|name| name != "background")
        {
            return Err(reader.problem(number, "`Background` must be alone in its layer"));
        }
        reader.game.layers.push(layer);
    }
    for (index, layer) in reader.game.layers.iter_mut().enumerate() {
        layer.objects.retain(|id| layer_of[id] == index);
    }
    for (id, object) in reader.game.objects.iter_mut().enumerate() {
        object.layer = *layer_of.get(&id).ok_or_else(|| {
            let problem = reader
                .game
                .source
                .problem(object.origin.line, format!("`{}` is in no layer", object.spelling));
            problem.advise("add it to a line of COLLISIONLAYERS")
        })?;
    }
    check_aggregates(reader)?;
    defining_line(reader, section, "Player")?;
    reader.game.background = background(reader, section)?;
    Ok(())
}

fn check_aggregates(reader: &Reader) -> Result<(), Problem> {
    for entry in reader.game.legend.iter().filter(|entry| entry.meaning == Meaning::Aggregate) {
        let mut by_layer = HashMap::new();
        for object in entry.objects.iter().map(|&id| &reader.game.objects[id]) {
            if let Some(other) = by_layer.insert(object.layer, &object.spelling) {
                let message =
                    format!("`{other}` and `{}` are in one layer, so no cell can hold both", object.spelling);
                return Err(reader.problem(entry.origin.line, message));
            }
        }
    }
    Ok(())
}

/// Finds a name that every game must have.
fn defining_line(reader: &Reader, section: &Section, name: &str) -> Result<usize, Problem> {
    reader.line_of(name).ok_or_else(|| {
        let problem = reader.problem(section.line, format!("the game has no `{name}`"));
        problem.advise("give that name to an object, or define it in LEGEND")
    })
}

/// The first object that `Background` stands for.
fn background(reader: &mut Reader, section: &Section) -> Result<ObjectId, Problem> {
    let line = defining_line(reader, section, "Background")?;
    let (meaning, objects) = reader.resolve(line, "background")?;
    let layer = |id: ObjectId| reader.game.objects[id].layer;
    if meaning == Meaning::Aggregate || objects.iter().any(|&id| layer(id) != layer(objects[0])) {
        return Err(
            reader.problem(line, "`Background` must be one object, or objects of one layer joined with `or`")
        );
    }
    Ok(objects[0])
}
