//! Writes the game's mod, section by section in the order of the source.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::generated::Generated;
use super::{LEVELS_FILE, looks, lua, sounds};
use crate::level::formats::puzzlescript::model::{Game, Meaning, ObjectId, Quantifier};

/// How long PuzzleScript shows a round of `again`, in seconds.
const USUAL_AGAIN_SECONDS: f64 = 0.15;

pub fn write(game: &Game) -> Generated {
    let mut writer = ModWriter { game, out: Generated::lua(), aliases: BTreeSet::new() };
    writer.prelude();
    writer.kinds();
    writer.aliases();
    writer.heading("Sounds");
    sounds::write(game, &mut writer.out);
    writer.layers();
    writer.rules();
    writer.objectives();
    writer.out
}

struct ModWriter<'a> {
    game: &'a Game,
    out: Generated,
    /// The names of the aliases so far.
    aliases: BTreeSet<&'a str>,
}

impl ModWriter<'_> {
    fn heading(&mut self, title: &str) {
        self.out.gap();
        self.out.comments(&[title.to_uppercase()]);
        self.out.gap();
    }

    fn prelude(&mut self) {
        let prelude = &self.game.prelude;
        self.out.comments(&[format!("The rules of `{LEVELS_FILE}`, converted from PuzzleScript.")]);
        // The name sets its place among other mods, whatever its file is called.
        self.out.push(1, "mod(\"rules\")");
        self.out.gap();
        self.out.comments(&prelude.comments);
        self.out.gap();
        let again = self.seconds("again_interval", 0.0..=60.0).map_or(USUAL_AGAIN_SECONDS, |(_, it)| it);
        let mut style = vec!["order = \"puzzlescript\"".to_owned(), format!("again_seconds = {again}")];
        for (flag, entry) in [
            ("run_rules_on_level_start", "rules_at_start = true"),
            ("require_player_movement", "must_move = true"),
            ("noaction", "action_key = false"),
        ] {
            style.extend(prelude.get(flag).map(|_| entry.to_owned()));
        }
        self.out.push(1, format!("turns({})", lua::table(style)));
        if let Some((line, seconds)) = self.seconds("realtime_interval", 0.005..=60.0) {
            self.out.push(line, format!("tick({seconds})"));
        }
        looks::write_presentation(self.game, &mut self.out);
    }

    /// The line of a setting of the prelude, and its number brought into a range.
    fn seconds(&self, key: &str, range: RangeInclusive<f64>) -> Option<(usize, f64)> {
        let setting = self.game.prelude.get(key)?;
        let seconds: f64 = setting.value.trim().parse().ok().filter(|it: &f64| it.is_finite())?;
        Some((setting.line, seconds.clamp(*range.start(), *range.end())))
    }

    fn kinds(&mut self) {
        self.heading("Objects");
        let players = self.objects_named("player");
        // Other mods act on what is solid, and draw their floors on layer 0, which is to be just over the background.
        let solid_layer = players.first().map(|&id| self.game.objects[id].layer);
        let first_over_background =
            self.objects_named("background").first().map_or(0, |&id| self.game.objects[id].layer + 1);
        for (id, object) in self.game.objects.iter().enumerate() {
            let is_solid = solid_layer == Some(object.layer);
            // Every level has the kind `wall` already.
            let mut code = match object.name.as_str() {
                "wall" if is_solid => "extend(\"wall\", {\n".to_owned(),
                "wall" => "extend(\"wall\", {\n  without = \"solid\",\n".to_owned(),
                name => format!("kind({}, {{\n", lua::string(name)),
            };
            code += match (is_solid, players.contains(&id)) {
                (true, true) => "  traits = { \"solid\", \"controlled\" },\n",
                (true, false) => "  traits = \"solid\",\n",
                (false, true) => "  traits = \"controlled\",\n",
                (false, false) => "",
            };
            let layer = object.layer as i64 - first_over_background as i64;
            let layer = if layer < 0 { layer } else { layer + 1 };
            code += &format!("  layer = {layer},\n  look = {},\n}})", looks::look(self.game, object));
            self.out.comments(&object.origin.comments);
            self.out.push(object.origin.line, code);
            self.out.gap();
        }
    }

    /// The objects that a name stands for.
    fn objects_named(&self, name: &str) -> Vec<ObjectId> {
        match self.game.legend.iter().find(|entry| entry.name == name) {
            Some(entry) => entry.objects.clone(),
            None => Vec::from_iter(self.game.objects.iter().position(|object| object.name == name)),
        }
    }

    /// Declares the legend's names, but for the glyphs that only maps use.
    fn aliases(&mut self) {
        self.heading("Legend");
        let (game, used) = (self.game, self.used_words());
        let kinds: BTreeSet<_> = game.objects.iter().map(|object| object.name.as_str()).collect();
        for entry in &game.legend {
            self.out.comments(&entry.origin.comments);
            let is_glyph = entry.name.parse().is_ok_and(|glyph: char| game.glyphs.contains_key(&glyph));
            if is_glyph && !used.contains(&entry.name) {
                continue;
            }
            let is_declared = |part: &String| kinds.contains(&**part) || self.aliases.contains(&**part);
            let members = match entry.parts.iter().all(is_declared) {
                true => lua::strings(&entry.parts),
                false => lua::strings(&game.names_of(&entry.objects)),
            };
            let key = if entry.meaning == Meaning::Aggregate { "all" } else { "any" };
            let name = lua::string(&entry.name);
            self.out.push(entry.origin.line, format!("alias({name}, {{ {key} = {members} }})"));
            self.aliases.insert(&entry.name);
        }
    }

    /// The words of the layers, the rules and the win conditions, in small letters.
    fn used_words(&self) -> BTreeSet<String> {
        let Game { layers, rules, win_conditions, .. } = self.game;
        let mut words: BTreeSet<_> = layers.iter().flat_map(|layer| layer.names.clone()).collect();
        for rule in rules {
            let parts = rule.text.split(|sign: char| sign.is_whitespace() || "[|]".contains(sign));
            words.extend(parts.map(str::to_lowercase));
        }
        for condition in win_conditions {
            words.insert(condition.subject.clone());
            words.extend(condition.on.clone());
        }
        words
    }

    fn layers(&mut self) {
        self.heading("Collision layers");
        for layer in &self.game.layers {
            self.out.comments(&layer.origin.comments);
            // As in PuzzleScript, a kind that is listed again belongs to the later layer.
            if !layer.objects.is_empty() {
                self.out.push(layer.origin.line, format!("collision_layer({})", lua::strings(&layer.names)));
            }
        }
    }

    fn rules(&mut self) {
        self.heading("Rules");
        self.stop_partial_players();
        let mut last_line = 0;
        for rule in &self.game.rules {
            if rule.origin.line > last_line + 1 + rule.origin.comments.len() {
                self.out.gap();
            }
            self.out.comments(&rule.origin.comments);
            self.out.push(rule.origin.line, format!("rule({})", lua::string(&rule.text)));
            last_line = rule.origin.line;
        }
    }

    /// Where the player is several objects together, adds rules that keep a part from moving without the rest.
    fn stop_partial_players(&mut self) {
        let player = self.game.legend.iter().find(|entry| entry.name == "player");
        let Some(player) = player.filter(|it| it.meaning == Meaning::Aggregate && it.objects.len() > 1)
        else {
            return;
        };
        self.out.comments(&["Only a whole player obeys the keys."]);
        let parts = self.game.names_of(&player.objects);
        for part in &parts {
            for other in parts.iter().filter(|&other| other != part) {
                let text = format!("[ moving {part} no {other} ] -> [ stationary {part} ]");
                self.out.push(player.origin.line, format!("rule({})", lua::string(&text)));
            }
        }
    }

    fn objectives(&mut self) {
        self.heading("Win conditions");
        let mut names = BTreeSet::new();
        for condition in &self.game.win_conditions {
            let quantifier = match condition.quantifier {
                Quantifier::All => "all",
                Quantifier::Some => "some",
                Quantifier::No => "no",
            };
            let mut parts = vec![(quantifier, &condition.subject)];
            parts.extend(condition.on.iter().map(|on| ("on", on)));
            let name = Vec::from_iter(parts.iter().map(|(key, name)| format!("{key} {name}"))).join(" ");
            let spec = lua::table(parts.iter().map(|(key, name)| format!("{key} = {}", lua::string(name))));
            self.out.comments(&condition.origin.comments);
            if names.insert(name.clone()) {
                self.out.push(condition.origin.line, format!("objective({}, {spec})", lua::string(&name)));
            }
        }
    }
}
