//! Reads a manifest, and its files of translated texts.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::show::{LISTS, Show};
use super::{
    Manifest, Name, Offer, PackSpec, Page, Paint, SoundSpec, Story, Terms, ThemeSpec, TranslationSpec,
};
use crate::language::Language;
use crate::level::formats::toml::node::Node;
use crate::level::formats::toml::parse;
use crate::problem::{Problem, Source, did_you_mean};

pub(super) const GAME_KEYS: &str = "id title author about logo showpiece credits ending finale offer show theme language translations pack level unlock skips hub onward";
pub(super) const PACK_KEYS: &str = "file story theme unlock skips hub onward needs needed before after";
pub(super) const LEVEL_KEYS: &str = "needs needed before after";
pub(super) const THEME_KEYS: &str = "background floor wall text accent stars font music sounds";
pub(super) const TRANSLATION_KEYS: &str = "texts interface font name";
pub(super) const OFFER_KEYS: &str = "hints verdicts warnings editor";

impl Manifest {
    pub fn read(source: &Arc<Source>) -> Result<Self, Problem> {
        let document = parse(source)?;
        let top = known(Node::top(source, document.as_item()), GAME_KEYS)?;
        let caption = |key| optional(top, key, Node::caption).map(Option::unwrap_or_default);
        let missing =
            |what: &str, advice: &str| source.problem(1, format!("a game needs {what}")).advise(advice);
        let mut manifest = Self {
            source: source.clone(),
            id: optional(top, "id", id)?.ok_or_else(|| {
                missing("an `id`, which its progress is kept under", "write id = \"my-game\" at the top")
            })?,
            title: caption("title")?,
            author: caption("author")?,
            about: caption("about")?,
            logo: optional(top, "logo", name)?,
            showpiece: optional(top, "showpiece", name)?,
            credits: caption("credits")?,
            finale: optional(top, "finale", name)?,
            offer: optional(top, "offer", offer)?.unwrap_or_default(),
            show: optional(top, "show", show)?.unwrap_or_default(),
            theme: theme(top, ThemeSpec::default())?,
            language: optional(top, "language", |node| language(node, node.text()?))?,
            ..Self::default()
        };
        for node in optional(top, "translations", Node::entries)?.into_iter().flatten() {
            let spec = translation_spec(node)?;
            if manifest.translations.iter().any(|other| other.language == spec.language) {
                return Err(node.problem(format!("`{}` has a translation already", spec.language.tag())));
            }
            manifest.translations.push(spec);
        }
        for node in optional(top, "level", Node::entries)?.into_iter().flatten() {
            manifest.levels.insert(node.name.into(), (node.line, terms(known(node, LEVEL_KEYS)?)?));
        }
        // A story that is a step of its own is told before whatever comes next.
        let (usual, mut untold) = (order(top, PackSpec::default())?, Story::new());
        for node in top.get("pack").map(Node::each).unwrap_or_default() {
            untold.extend(optional(known(node, PACK_KEYS)?, "story", story)?.unwrap_or_default());
            let Some(file) = optional(node, "file", name)? else {
                node.get("story")
                    .ok_or_else(|| node.problem("a pack needs a `file`, or else a `story`".into()))?;
                known(node, "story")?;
                continue;
            };
            if manifest.packs.iter().any(|pack| pack.file.text == file.text) {
                return Err(manifest.problem(&file, format!("`{}` is a pack of the game already", file.text)));
            }
            let mut terms = terms(node)?;
            terms.before.splice(..0, mem::take(&mut untold));
            let starts_afresh = ["unlock", "skips", "needs"].iter().any(|key| node.get(key).is_some());
            let theme = theme(node, manifest.theme.clone())?;
            manifest.packs.push(PackSpec {
                file,
                terms,
                starts_afresh,
                theme,
                ..order(node, usual.clone())?
            });
        }
        manifest.ending = [untold, optional(top, "ending", story)?.unwrap_or_default()].concat();
        if manifest.packs.is_empty() {
            return Err(missing("at least one pack", "add [[pack]], and below it file = \"levels.toml\""));
        }
        Ok(manifest)
    }
}

/// A file in which each key is a text of the game, and its value that text in another language.
pub fn translation(source: &Source) -> Result<HashMap<String, String>, Problem> {
    let document = parse(source)?;
    let entries = Node::top(source, document.as_item()).entries()?;
    entries.map(|node| Ok((node.name.trim().to_owned(), node.caption()?))).collect()
}

/// A table, or only the name of a file of texts.
fn translation_spec(node: Node) -> Result<TranslationSpec, Problem> {
    let texts = match node.entries() {
        Ok(_) => optional(known(node, TRANSLATION_KEYS)?, "texts", name)?,
        Err(_) => Some(name(node)?),
    };
    if let Some(Name { text, .. }) = texts.as_ref().filter(|file| file.text.ends_with(".ftl")) {
        let advice = format!("write {} = {{ interface = \"{text}\" }}", node.name);
        return Err(node.problem("a game's own texts are in TOML, not in Fluent".into()).advise(advice));
    }
    Ok(TranslationSpec {
        language: language(node, node.name)?,
        line: node.line,
        name: optional(node, "name", Node::caption)?,
        texts,
        interface: optional(node, "interface", name)?,
        font: optional(node, "font", name)?,
    })
}

fn language(node: Node, tag: &str) -> Result<Language, Problem> {
    Language::parse(tag).ok_or_else(|| {
        let advice = match Language::of_locale(tag) {
            Some(meant) => format!("did you mean `{}`?", meant.tag()),
            None => "write a BCP 47 tag of at most 35 characters, such as fr, pt-BR or zh-Hant".into(),
        };
        node.problem(format!("`{tag}` is not a language tag")).advise(advice)
    })
}

fn optional<'a, T>(
    table: Node<'a>,
    key: &str,
    read: impl FnOnce(Node<'a>) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    table.get(key).map(read).transpose()
}

/// A table, if it has no other keys than these.
fn known<'a>(table: Node<'a>, keys: &str) -> Result<Node<'a>, Problem> {
    let Some(stray) = table.entries()?.find(|node| keys.split(' ').all(|key| key != node.name)) else {
        return Ok(table);
    };
    let is_misplaced = GAME_KEYS.split(' ').any(|key| key == stray.name);
    let misplaced = is_misplaced.then(|| "keys of the whole game go above the first [table]".to_owned());
    Err(stray
        .problem(format!("unknown key `{}`", stray.name))
        .advise(misplaced.or_else(|| did_you_mean(stray.name, keys.split(' ')))))
}

fn id(node: Node) -> Result<String, Problem> {
    let is_plain = |sign: char| sign.is_alphanumeric() || "-_.".contains(sign);
    let id =
        Some(node.text()?).filter(|id| (2..=100).contains(&id.chars().count()) && id.chars().all(is_plain));
    id.map(str::to_owned).ok_or_else(|| node.expected("2 to 100 letters, digits, `-`, `_` or `.`"))
}

fn name(node: Node) -> Result<Name, Problem> {
    Ok(Name { text: node.text()?.trim().into(), line: node.line })
}

fn flag(node: Node) -> Result<bool, Problem> {
    node.value().and_then(toml_edit::Value::as_bool).ok_or_else(|| node.expected("true or false"))
}

fn offer(node: Node) -> Result<Offer, Problem> {
    let (node, usual) = (known(node, OFFER_KEYS)?, Offer::default());
    Ok(Offer {
        hints: optional(node, "hints", flag)?.unwrap_or(usual.hints),
        verdicts: optional(node, "verdicts", flag)?.unwrap_or(usual.verdicts),
        warnings: optional(node, "warnings", flag)?.unwrap_or(usual.warnings),
        editor: optional(node, "editor", flag)?.unwrap_or(usual.editor),
    })
}

fn show(table: Node) -> Result<Show, Problem> {
    let (table, mut show) = (known(table, &LISTS.map(|(key, _)| key).join(" "))?, Show::default());
    for (key, parts) in LISTS {
        let Some(list) = table.get(key) else { continue };
        let names: Vec<_> = parts.iter().map(|&(name, _)| name).collect();
        let mut listed = Vec::new();
        for node in list.each() {
            let name =
                node.text().map_err(|_| node.expected(&format!("a list such as [\"{}\"]", names[0])))?;
            if !names.contains(&name) {
                return Err(node
                    .problem(format!("`{name}` is not one of the {key}"))
                    .advise(format!("choose from {}", names.join(", "))));
            }
            listed.push(name);
        }
        for (name, part) in parts {
            if !listed.contains(name) {
                show.hide(*part);
            }
        }
    }
    Ok(show)
}

/// The keys that the game and a pack share.
fn order(table: Node, usual: PackSpec) -> Result<PackSpec, Problem> {
    let is_in_order = optional(table, "unlock", |node| match node.text()? {
        "open" => Ok(false),
        "in order" => Ok(true),
        _ => Err(node.expected("\"open\" or \"in order\"")),
    })?;
    let skips = match (is_in_order.unwrap_or(usual.skips.is_some()), table.get("skips")) {
        (true, skips) => skips.map(Node::whole).transpose()?.or(usual.skips).or(Some(0)),
        (false, None) => None,
        (false, Some(skips)) => return Err(skips.problem("`skips` needs unlock = \"in order\"".into())),
    };
    let (hub, is_onward) = (optional(table, "hub", name)?, optional(table, "onward", flag)?);
    Ok(PackSpec { skips, hub: hub.or(usual.hub), is_onward: is_onward.unwrap_or(usual.is_onward), ..usual })
}

fn terms(table: Node) -> Result<Terms, Problem> {
    Ok(Terms {
        needs: table
            .get("needs")
            .map(Node::each)
            .unwrap_or_default()
            .into_iter()
            .map(name)
            .collect::<Result<_, _>>()?,
        needed: optional(table, "needed", Node::whole)?,
        before: optional(table, "before", story)?.unwrap_or_default(),
        after: optional(table, "after", story)?.unwrap_or_default(),
    })
}

fn story(node: Node) -> Result<Story, Problem> {
    let page = |node: Node| match node.caption() {
        Ok(text) => Ok(Page { text, picture: None }),
        Err(_) if node.entries().is_err() => {
            Err(node.expected("text in quotes, or { text = \"…\", picture = \"a.png\" }"))
        }
        Err(_) => Ok(Page {
            text: optional(known(node, "text picture")?, "text", Node::caption)?.unwrap_or_default(),
            picture: optional(node, "picture", name)?,
        }),
    };
    node.each().into_iter().map(page).collect()
}

/// The theme of a table, over another.
fn theme(table: Node, mut theme: ThemeSpec) -> Result<ThemeSpec, Problem> {
    let Some(table) = table.get("theme") else { return Ok(theme) };
    for node in known(table, THEME_KEYS)?.entries()? {
        match node.name {
            "background" => theme.background = paint(node)?,
            "floor" => theme.floor = paint(node)?,
            "wall" => theme.wall = paint(node)?,
            "text" => theme.text = Some(color(node)?),
            "accent" => theme.accent = Some(color(node)?),
            "stars" => theme.stars = Some(flag(node)?),
            "font" => theme.font = Some(name(node)?),
            "music" => theme.music = Some(name(node)?).filter(|file| !file.text.is_empty()),
            _ => {
                for entry in node.entries()? {
                    theme.sounds.insert(entry.name.into(), sound(entry)?);
                }
            }
        }
    }
    Ok(theme)
}

fn sound(node: Node) -> Result<SoundSpec, Problem> {
    if node.text().is_ok() {
        return Ok(SoundSpec { name: name(node)?, seed: None });
    }
    let wanted = || node.expected("a file's name in quotes, or { style = \"pickup\", seed = 1 }");
    node.entries().map(drop).map_err(|_| wanted())?;
    let (style, seed) = known(node, "style seed")?.get("style").zip(node.get("seed")).ok_or_else(wanted)?;
    let number =
        seed.value().and_then(toml_edit::Value::as_integer).and_then(|number| number.try_into().ok());
    let number = number.ok_or_else(|| seed.expected(&format!("a whole number from 0 to {}", u32::MAX)))?;
    Ok(SoundSpec { name: name(style)?, seed: Some(number) })
}

fn paint(node: Node) -> Result<Paint, Problem> {
    let mut paint = Paint::default();
    for part in node.each() {
        if part.text()?.to_lowercase().ends_with(".png") {
            paint.picture = Some(name(part)?);
        } else {
            let color = color(part)?;
            paint.colors = Some([paint.colors.map_or(color, |[first, _]| first), color]);
        }
    }
    Ok(paint)
}

fn color(node: Node) -> Result<[u8; 4], Problem> {
    let text = node.text()?;
    let advice = "write a CSS name such as \"tomato\", or \"#rrggbb\". A picture must be a .png file";
    let color = csscolorparser::parse(text)
        .map_err(|_| node.problem(format!("unknown color `{text}`")).advise(advice))?;
    let [red, green, blue, _] = color.to_rgba8();
    Ok([red, green, blue, u8::MAX])
}
