# shellcheck shell=bash
# Sourced by the other scripts here.

# Installs those of the named Debian packages that are missing.
install_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    # Steps of `.ci/run` install at the same time, and apt fails rather than waits.
    local in_turn=("${as_root[@]}" flock /var/lib/apt)
    "${in_turn[@]}" apt-get update -qq
    "${in_turn[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}
