# shellcheck shell=bash
# Sourced by the scripts that build for another system.

built=${CARGO_TARGET_DIR:-$PWD/target}
cross=${CROSS:-$built/cross}
toolchain=$(rustc --print sysroot)
std_source=$cross/source/lib/rustlib/src/rust/library

# Copies rustup's standard library for a target into a folder. Fails if rustup cannot get it.
copy_from_rustup() {
    local target=$1 libraries=$2
    rustup target add "$target" 2>/dev/null &&
        find "$toolchain/lib/rustlib/$target/lib" -maxdepth 1 -type f -exec cp -t "$libraries" {} +
}

# Runs `cargo build` or `cargo check` on conda-forge's copy of the standard library's source.
compile_standard_library() {
    local command=$1 target=$2 flags=$3 features=panic-unwind
    [[ -d $std_source ]] ||
        micromamba create -y -q -p "$cross/source" -c conda-forge --no-deps "rust-src=$(rustc -V | cut -d' ' -f2)"
    [[ $target != wasm32* ]] || features=
    RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$cross/std-$command CARGO_PROFILE_RELEASE_DEBUG=0 \
        RUSTFLAGS="-Zforce-unstable-if-unmarked $flags --remap-path-prefix=$cross/source=" \
        cargo "$command" --release --locked --target "$target" --no-default-features --features "$features" \
        --manifest-path "$std_source/sysroot/Cargo.toml"
}

# Puts Rust's standard library for a target into $cross/sysroot.
standard_library() {
    local target=$1 part
    local libraries=$cross/sysroot/lib/rustlib/$target/lib
    compgen -G "$libraries/libcore-*.rlib" >/dev/null && return
    mkdir -p "$libraries/self-contained"
    copy_from_rustup "$target" "$libraries" && return
    compile_standard_library build "$target" -Cembed-bitcode=yes
    cp "$cross/std-build/$target"/release/deps/*.{rlib,rmeta} "$libraries"
    if [[ $target == *windows-gnu ]]; then
        for part in rsbegin rsend; do
            RUSTC_BOOTSTRAP=1 rustc --target "$target" --sysroot "$cross/sysroot" --emit=obj \
                -o "$libraries/$part.o" "$std_source/rtstartup/$part.rs"
        done
    fi
}

# Puts as much of the standard library as a type check needs into $cross/metadata.
standard_library_metadata() {
    local target=$1
    local libraries=$cross/metadata/lib/rustlib/$target/lib
    compgen -G "$libraries/libcore-*" >/dev/null && return
    mkdir -p "$libraries"
    copy_from_rustup "$target" "$libraries" && return
    # Build scripts try out features by compiling small programs, which needs the bodies of generic functions.
    compile_standard_library check "$target" -Zalways-encode-mir
    cp "$cross/std-check/$target"/release/deps/*.rmeta "$libraries"
}
