# shellcheck shell=bash
# Sourced by the scripts that build for another system.

built=${CARGO_TARGET_DIR:-$PWD/target}
cross=${CROSS:-$built/cross}
toolchain=$(rustc --print sysroot)

# Puts Rust's standard library for a target into $cross/sysroot: from rustup, or else built from conda-forge's
# copy of its source.
standard_library() {
    local target=$1 features=panic-unwind part
    local libraries=$cross/sysroot/lib/rustlib/$target/lib source=$cross/source/lib/rustlib/src/rust/library
    compgen -G "$libraries/libcore-*.rlib" >/dev/null && return
    mkdir -p "$libraries/self-contained"
    if rustup target add "$target" 2>/dev/null; then
        find "$toolchain/lib/rustlib/$target/lib" -maxdepth 1 -type f -exec cp -t "$libraries" {} +
        return
    fi
    [[ -d $source ]] ||
        micromamba create -y -q -p "$cross/source" -c conda-forge --no-deps "rust-src=$(rustc -V | cut -d' ' -f2)"
    [[ $target != wasm32* ]] || features=
    RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$cross/std CARGO_PROFILE_RELEASE_DEBUG=0 \
        CARGO_TARGET_AARCH64_APPLE_DARWIN_LINKER=$PWD/.ci/empty-cc \
        RUSTFLAGS="-Zforce-unstable-if-unmarked -Cembed-bitcode=yes --remap-path-prefix=$cross/source=" \
        cargo build --release --locked --target "$target" --no-default-features --features "$features" \
        --manifest-path "$source/sysroot/Cargo.toml"
    cp "$cross/std/$target"/release/deps/*.{rlib,rmeta} "$libraries"
    if [[ $target == *windows-gnu ]]; then
        for part in rsbegin rsend; do
            RUSTC_BOOTSTRAP=1 rustc --target "$target" --sysroot "$cross/sysroot" --emit=obj \
                -o "$libraries/$part.o" "$source/rtstartup/$part.rs"
        done
    fi
}
