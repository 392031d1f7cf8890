//! Holds the source to the layers of `docs/architecture.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The modules that list their parts in order, each using only those above it.
const LAYERED: [&str; 3] = ["", "rules", "render"];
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

fn code() -> Vec<Code> {
    let files = files_under("src".as_ref()).into_iter();
    let read = |path: PathBuf| {
        let name = path.with_extension("");
        let parts = name.iter().skip(1).map(|part| part.display().to_string());
        let module: Vec<_> = parts.filter(|part| !["mod", "lib", "main"].contains(&&**part)).collect();
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let text = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        Code { path, module, text }
    };
    let code = files.filter(|path| path.extension().is_some_and(|it| it == "rs")).map(read);
    let code: Vec<_> =
        code.filter(|code| code.module.iter().all(|part| part != "tests" && part != "testing")).collect();
    assert!(code.len() > 100);
    code
}

impl Code {
    /// The paths that it names by `crate::` or `super::`, from the crate's root.
    fn paths(&self) -> impl Iterator<Item = Vec<&str>> {
        let words = self.text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        words.filter(|word| word.starts_with("crate::") || word.starts_with("super::")).map(|word| {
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
        let list =
            code.iter().filter(|code| code.module.join("::") == parent).flat_map(|code| code.text.lines());
        let order: Vec<_> = list.filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
        assert!(order.len() > 3, "{parent}: {order:?}");
        let rank = |path: &[&str]| {
            let part = path.get(depth).filter(|_| path[..depth].concat() == parent)?;
            order.iter().position(|name| name == part)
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
