//! What an export is, going by the name of its file.

use std::path::Path;

use crate::problem::Problem;

/// The extensions that are usual for a program outside Windows.
const PROGRAM_EXTENSIONS: [&str; 12] =
    ["", "bin", "run", "out", "elf", "linux", "x86", "x86_64", "x64", "amd64", "arm64", "aarch64"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Page,
    /// A zip file that holds the page as `index.html`.
    ZippedPage,
    WindowsProgram,
    /// A program for whichever system its binary is for.
    Program,
}

impl Format {
    pub fn of(output: &Path) -> Result<Self, Problem> {
        let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match &*extension {
            "html" | "htm" => Ok(Self::Page),
            "zip" => Ok(Self::ZippedPage),
            "exe" => Ok(Self::WindowsProgram),
            other if PROGRAM_EXTENSIONS.contains(&other) || ends_version(other) => Ok(Self::Program),
            _ => Err(Problem::in_file(output, format!("an export cannot be a `.{extension}` file")).advise(
                "end the name in .html or .zip for a page, and in .exe or no extension for a program",
            )),
        }
    }

    pub fn is_page(self) -> bool {
        matches!(self, Self::Page | Self::ZippedPage)
    }
}

/// Whether an extension is only the rest of a version, as in `hop-1.2` and `hop-1.2-linux`.
fn ends_version(extension: &str) -> bool {
    let number = extension.split(['-', '_', '+']).next().unwrap_or_default();
    number.parse::<u32>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_what_it_promises_or_is_refused() {
        for (names, expected) in [
            ("a.html a.HTM", Some(Format::Page)),
            ("a.zip a-1.2.ZIP", Some(Format::ZippedPage)),
            ("a.exe", Some(Format::WindowsProgram)),
            ("a v1.x/a a.x86_64 a-1.2 a-1.2-linux", Some(Format::Program)),
            ("a.tar.gz a.7z a.app a.AppImage a.apk a.dmg a.wasm a.toml a.hmtl", None),
        ] {
            for name in names.split(' ') {
                assert_eq!(Format::of(name.as_ref()).ok(), expected, "{name}");
            }
        }
    }
}
