//! Holds the source to the layers of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The modules that list their parts in order, each using only those above it.
const LAYERED: [&str; 5] = ["", "rules", "solve", "render", "app"];
/// The layers that may know an operating system.
const PLATFORMS: [&str; 3] = ["desktop", "web", "cli"];
/// What only they may name.
const OF_PLATFORMS: [&str; 15] = [
    "std::fs",
    "fs::",
    "std::env",
    "std::process",
    ".exists()",
    ".is_dir()",
    ".is_file()",
    ".canonicalize()",
    ".metadata()",
    "tempfile",
    "directories",
    "winit",
    "rusqlite",
    "clap",
    "arboard",
];

/// A source file without its tests and comments.
struct Code {
    path: PathBuf,
    /// The names of its module and of those round it, outermost first.
    module: Vec<String>,
    text: String,
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn is_in_path(character: char) -> bool {
    character.is_alphanumeric() || "_:".contains(character)
}

/// Writes each `a::{b, c}` as `a::b, a::c`.
fn without_groups(mut text: String) -> String {
    while let Some(open) = text.rfind("::{") {
        let start = text[..open].trim_end_matches(is_in_path).len();
        let close = open + text[open..].find('}').unwrap();
        let names = text[open + 3..close].split(',');
        let paths: Vec<_> = names.map(|name| format!("{}::{}", &text[start..open], name.trim())).collect();
        text.replace_range(start..=close, &paths.join(", "));
    }
    text
}

fn code() -> Vec<Code> {
    let files = files_under("src".as_ref()).into_iter();
    let read = |path: PathBuf| {
        let name = path.with_extension("");
        let parts = name.iter().skip(1).map(|part| part.display().to_string());
        let module: Vec<_> = parts.filter(|part| !["mod", "lib", "main"].contains(&&**part)).collect();
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let text = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        Code { path, module, text: without_groups(text) }
    };
    let code = files.filter(|path| path.extension().is_some_and(|it| it == "rs")).map(read);
    let code: Vec<_> =
        code.filter(|code| code.module.iter().all(|part| part != "tests" && part != "testing")).collect();
    assert!(code.len() > 100);
    code
}

impl Code {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|character| !is_in_path(character))
    }

    /// The paths that it names by `crate::` or `super::`, from the crate's root.
    fn paths(&self) -> impl Iterator<Item = Vec<&str>> {
        self.words().filter(|word| word.starts_with("crate::") || word.starts_with("super::")).map(|word| {
            let mut path: Vec<_> = self.module.iter().map(String::as_str).collect();
            for part in word.split("::") {
                match part {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    name => path.push(name),
                }
            }
            path
        })
    }
}

#[test]
fn a_layer_uses_only_those_above_it() {
    let (code, mut faults) = (code(), BTreeSet::new());
    for parent in LAYERED {
        let depth = usize::from(!parent.is_empty());
        let heads: Vec<_> = code.iter().filter(|code| code.module.join("::") == parent).collect();
        let lines = heads.iter().flat_map(|code| code.text.lines());
        let order: Vec<_> = lines.filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
        assert!(order.len() > 3, "{parent}: {order:?}");
        // A name that the parent imports from one of its parts counts as that part.
        let mut ranks = BTreeMap::new();
        for word in heads.iter().flat_map(|code| code.words()) {
            if let Some(rank) = order.iter().position(|&part| word.split("::").next() == Some(part)) {
                ranks.insert(word.rsplit("::").next().unwrap(), rank);
            }
        }
        ranks.extend(order.iter().copied().zip(0..));
        let rank = |path: &[&str]| {
            let name = path.get(depth)?;
            if path[..depth].concat() == parent { ranks.get(name).copied() } else { None }
        };
        for file in &code {
            let Some(own) = rank(&file.module.iter().map(String::as_str).collect::<Vec<_>>()) else {
                continue;
            };
            let below = file.paths().filter(|path| rank(path) > Some(own));
            faults.extend(below.map(|path| format!("{} uses {}", file.path.display(), path.join("::"))));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_platforms_know_an_operating_system_and_only_lua_knows_mlua() {
    let mut faults = Vec::new();
    for Code { path, module, text } in code() {
        let is_platform = module.first().is_none_or(|layer| PLATFORMS.contains(&&**layer));
        let words = OF_PLATFORMS.into_iter().filter(|_| !is_platform);
        let words = words.chain((!path.starts_with("src/rules/lua")).then_some("mlua"));
        faults.extend(
            words.filter(|word| text.contains(word)).map(|word| format!("{}: {word}", path.display())),
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn screens_only_read_the_model() {
    let mut screens = code();
    screens.retain(|code| code.path.starts_with("src/app/screens"));
    assert!(screens.iter().any(|code| code.text.contains("&Model")), "no screen names the model");
    screens.retain(|code| code.text.contains("mut Model") || code.text.contains("mut model::Model"));
    let faults: Vec<_> = screens.iter().map(|code| &code.path).collect();
    assert!(faults.is_empty(), "these name `&mut Model`: {faults:#?}");
}
