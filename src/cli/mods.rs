//! `gridmoon mods`: the available mods, and copies of the bundled ones.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::{Value as Json, json};

use super::NEGATIVE;
use super::new::create_all;
use super::output::{print_json, print_line, report};
use crate::desktop::Disk;
use crate::files::Files;
use crate::level::{OptionValue, Pack};
use crate::problem::Problem;
use crate::rules::{Listing, ModFiles};
use crate::world::Value;

/// The longest line of the list, in characters, but for errors.
const LINE_LENGTH: usize = 100;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A mod to show in full: its name, or a .lua file
    name: Option<String>,
    /// Print one JSON object a mod
    #[arg(long)]
    json: bool,
    /// Copy the bundled mod into a folder, by default the current one, to tweak it
    #[arg(long, value_name = "DIR", num_args = 0..=1, default_missing_value = ".")]
    #[arg(requires = "name", conflicts_with = "json")]
    copy: Option<PathBuf>,
}

pub fn run(Args { name, json, copy }: Args) -> Result<ExitCode, Problem> {
    // Mods are looked for as they would be for a level in the current folder.
    let (files, here) = (ModFiles::on_disk(), Path::new("level.toml"));
    match (name, copy) {
        (Some(name), Some(dir)) => copy_out(&name, &dir)?,
        (Some(name), None) => {
            if is_puzzlescript(name.as_ref()) {
                let advice =
                    format!("`gridmoon convert {name} -o DIR` writes its rules as the mod DIR/rules.lua");
                return Err(
                    Problem::in_file(name.as_ref(), "this is a PuzzleScript game, not a mod").advise(advice)
                );
            }
            let listing = Listing::of(&name, &files, here)?;
            if json { print_json(&to_json(&listing)) } else { print_line(format_details(&listing)) }?;
            if let Some(fault) = &listing.fault {
                report("error", fault);
                return Ok(ExitCode::from(NEGATIVE));
            }
        }
        (None, _) if json => {
            for listing in Listing::all(&files, here) {
                print_json(&to_json(&listing))?;
            }
        }
        (None, _) => print_list(&Listing::all(&files, here))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn is_puzzlescript(path: &Path) -> bool {
    path.is_file() && Pack::read(&Disk, path, None).is_ok_and(|pack| pack.manifest.is_some())
}

fn copy_out(name: &str, dir: &Path) -> Result<(), Problem> {
    let name = name.strip_suffix(".lua").unwrap_or(name);
    let source = ModFiles::bundled_only()
        .find(name, dir)
        .map_err(|problem| Problem::new(format!("no bundled mod is called `{name}`")).advise_as(&problem))?;
    let file = format!("{name}.lua");
    create_all(dir, &[(&file, &source.text)])?;
    print_line(format!("wrote {}: levels beside it now use it as `{name}`", dir.join(file).display()))
}

fn print_list(listings: &[Listing]) -> Result<(), Problem> {
    let glyphs = |listing: &Listing| listing.glyphs.iter().map(|&(glyph, _)| glyph).collect::<String>();
    let names = listings.iter().map(|listing| listing.name.chars().count()).max().unwrap_or(0);
    let marks = listings.iter().map(|listing| listing.glyphs.len()).max().unwrap_or(0);
    for listing in listings {
        let start = format!("{:names$}  {:7}  {:marks$}  ", listing.name, origin(listing), glyphs(listing));
        let line = match &listing.fault {
            Some(fault) => format!("{start}error: {}", fault.headline()),
            None => shortened(start + &listing.about),
        };
        print_line(line.replace('\n', " ").trim_end())?;
    }
    print_line(
        "\n`gridmoon mods NAME` shows a mod's glyphs and options. Add --copy to get a bundled one to tweak.",
    )?;
    Disk.mod_folder().map_or(Ok(()), |folder| print_line(format!("Your mod folder is {}", folder.display())))
}

/// Returns a line cut to length, after a whole word.
fn shortened(line: String) -> String {
    let Some((end, _)) = line.char_indices().nth(LINE_LENGTH) else { return line };
    format!("{}…", line[..end].rsplit_once(' ').map_or(&line[..end], |(words, _)| words))
}

fn origin(listing: &Listing) -> &'static str {
    match (&listing.path, Disk.mod_folder()) {
        (None, _) => "bundled",
        (Some(path), Some(folder)) if path.starts_with(&folder) => "user",
        _ => "local",
    }
}

fn format_details(listing: &Listing) -> String {
    let Listing { name, path, about, needs, glyphs, options, .. } = listing;
    let from = path.as_ref().map_or("bundled".into(), |path| path.display().to_string());
    let mut blocks = vec![format!("{name} ({from})\n{about}").trim_end().to_owned()];
    if !needs.is_empty() {
        blocks.push(format!("Needs: {}", needs.join(", ")));
    }
    let glyphs = glyphs.iter().map(|(glyph, kinds)| format!("\n  {glyph}  {}", kinds.join(" + ")));
    let options = options.iter().map(|option| {
        let mut text = format!("\n  {} = {}", option.name, default(&option.default));
        if !option.choices.is_empty() {
            text += &format!("  (one of: {})", option.choices.join(", "));
        }
        format!("{text}\n      {}", option.about).trim_end().to_owned()
    });
    let sections: [(_, String); 2] = [("Glyphs:", glyphs.collect()), ("Options:", options.collect())];
    blocks.extend(
        sections.iter().filter(|(_, rows)| !rows.is_empty()).map(|(title, rows)| format!("{title}{rows}")),
    );
    blocks.join("\n\n")
}

fn to_json(listing: &Listing) -> Json {
    let glyphs = listing.glyphs.iter().map(|(glyph, kinds)| json!({ "glyph": glyph, "kinds": kinds }));
    let options = listing.options.iter().map(|option| {
        let (name, choices, about) = (&option.name, &option.choices, &option.about);
        json!({ "name": name, "default": default(&option.default), "choices": choices, "about": about })
    });
    json!({
        "name": listing.name,
        "origin": origin(listing),
        "file": listing.path.as_ref().map(|path| path.display().to_string()),
        "about": listing.about,
        "needs": listing.needs,
        "glyphs": glyphs.collect::<Json>(),
        "options": options.collect::<Json>(),
        "error": listing.fault.as_ref().map(Problem::headline),
    })
}

/// An option's default as JSON, which for these values is also how a level file writes them.
fn default(value: &OptionValue) -> Json {
    let scalar = |value: &Value| match value {
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number),
        Value::Float(number) => json!(number.get()),
        _ => json!(value.to_string()),
    };
    match value {
        OptionValue::One(value) => scalar(value),
        OptionValue::List(values) => values.iter().map(scalar).collect(),
    }
}
