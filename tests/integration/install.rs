//! `cargo install --git URL` looks at every manifest in the repository, and needs just one to have a program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The manifests that Cargo would find: it passes over hidden folders and what git ignores.
fn manifests(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), entry.file_name());
        if name == "Cargo.toml" {
            found.push(path);
        } else if entry.file_type().unwrap().is_dir()
            && name != "target"
            && name != "node_modules"
            && !name.to_string_lossy().starts_with('.')
        {
            found.extend(manifests(&path));
        }
    }
    found
}

#[test]
fn gridmoon_is_the_only_program_in_the_repository() {
    let mut programs = Vec::new();
    for manifest in manifests(Path::new(env!("CARGO_MANIFEST_DIR"))) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1", "--manifest-path"]);
        let output = cargo.arg(manifest).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
        let packages = metadata["packages"].as_array().unwrap();
        let targets = packages.iter().flat_map(|package| package["targets"].as_array().unwrap());
        programs
            .extend(targets.filter(|target| target["kind"][0] == "bin").map(|target| target["name"].clone()));
    }
    assert_eq!(programs, ["gridmoon"]);
}
