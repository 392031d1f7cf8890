//! A game as one HTML file: the page of `web/`, with the player and the archive in it.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use quick_xml::escape::{escape, partial_escape};
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::app::Library;
use crate::level::archive::{Archive, ROOT};
use crate::problem::Problem;

const PAGE: &str = include_str!("../../../web/page.html");
/// `web/build` makes it.
const PLAYER: &[u8] = include_bytes!("../../../web/player.wasm.gz");
/// `licenses/generate.py` writes them.
const LICENSES: &str = include_str!("../../../licenses/page.txt");
/// Each imports only those before it.
const MODULES: [&str; 9] = [
    include_str!("../../../web/engine.js"),
    include_str!("../../../web/worker.js"),
    include_str!("../../../web/searcher.js"),
    include_str!("../../../web/speaker.js"),
    include_str!("../../../web/devices.js"),
    include_str!("../../../web/progress.js"),
    include_str!("../../../web/outline.js"),
    include_str!("../../../web/shell.js"),
    include_str!("../../../web/main.js"),
];
/// 1980-01-01, the first day that a zip file can state. A fixed date makes equal games give equal files.
const ZIP_DATE: i64 = 315_532_800;
/// A logo is in the page a second time as its icon, up to this many bytes.
const LARGEST_ICON: usize = 64 << 10;

pub fn of(game: &Library, archive: &Archive) -> Result<Vec<u8>, Problem> {
    let (campaign, packed) = (game.campaign(), archive.to_bytes()?);
    let (manifest, colors) = (&campaign.manifest, &campaign.style.themes[0].colors);
    let css = |[red, green, blue, _]: [u8; 4]| format!("#{red:02x}{green:02x}{blue:02x}");
    let logo = manifest.logo.as_ref().and_then(|name| archive.0.get(&format!("{ROOT}/{}", name.text)));
    let value = |name| match name {
        "title" => {
            escape(if manifest.title.is_empty() { &manifest.id } else { &manifest.title }).into_owned()
        }
        "id" => manifest.id.clone(),
        "background" => css(colors.sky_top),
        "text" => css(colors.text),
        "accent" => css(colors.accent),
        "icon" => {
            STANDARD.encode(logo.filter(|logo| logo.len() <= LARGEST_ICON).map_or(&[][..], Vec::as_slice))
        }
        "licenses" => partial_escape(LICENSES).into_owned(),
        "length" => ((PLAYER.len() + packed.len()) * 4 / 3).to_string(),
        "player" => STANDARD.encode(PLAYER),
        "game" => STANDARD.encode(&packed),
        _ => script(),
    };
    // In one pass, so that a title is never taken for a gap to fill.
    let parts = PAGE
        .split("%%")
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { value(part) });
    Ok(parts.collect::<String>().into_bytes())
}

/// A zip file that holds a page as `index.html`, which is how itch.io takes it.
pub fn zipped(page: &[u8]) -> Result<Vec<u8>, rawzip::Error> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    let (mut entry, config) = zip
        .new_file("index.html")
        .compression_method(CompressionMethod::DEFLATE)
        .unix_permissions(0o644)
        .last_modified(rawzip::time::UtcDateTime::from_unix(ZIP_DATE))
        .start()?;
    let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
    writer.write_all(page)?;
    let (encoder, descriptor) = writer.finish()?;
    encoder.finish()?;
    entry.finish(descriptor)?;
    zip.finish()
}

/// The modules as one, since a page that makes no request can import nothing.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

/// Whether a file is an exported page.
pub fn is_page(file: &[u8]) -> bool {
    let tag = br#"<meta name="generator" content="Gridmoon">"#;
    file.windows(tag.len()).any(|bytes| bytes == tag)
}
