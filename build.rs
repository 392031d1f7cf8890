//! Rebuilds when an embedded level or mod is edited, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=scripts");
}
