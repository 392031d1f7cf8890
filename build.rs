//! Rebuilds when an embedded level, mod or text is edited, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=locales");
}
