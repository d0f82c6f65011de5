# shellcheck shell=bash
# Ways to get a tool that a test needs. Source this file; it runs nothing by itself.

# Downloaded tools live here, outside the checkout.
PICKWISE_TOOLS="${PICKWISE_TOOLS:-$HOME/.cache/pickwise}"

have() { command -v "$1" >/dev/null 2>&1; }

fail() {
    echo "error: $*" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
need_packages() {
    have apt-get || fail "install these with your system's package manager: $*"
    local package missing=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} = 0 ] && return
    as_root apt-get -qq -o DPkg::Lock::Timeout=600 update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 \
        install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes a conda-forge environment of the named packages once, and prints its folder: conda_folder NAME PACKAGE...
conda_folder() {
    local folder="$PICKWISE_TOOLS/$1"
    shift
    if [ ! -e "$folder/.ready" ]; then
        have micromamba || fail "install $* yourself, or install micromamba to have that done"
        rm -rf "$folder"
        micromamba create -q -y -p "$folder" -c conda-forge "$@" >&2 || fail "could not install $*"
        touch "$folder/.ready"
    fi
    echo "$folder"
}

# Puts a Rust that can build for a target first on the PATH: need_rust_target TARGET [VERSION]
# The version is for conda-forge's Rust, which is taken only where rustup cannot add the target.
need_rust_target() {
    local target="$1" version="${2:-1.96.0}" folder
    [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] && return
    have rustup && rustup target add "$target" >/dev/null 2>&1 && return
    folder="$(conda_folder "rust-$version-$target" "rust=$version" "rust-std-$target=$version")" || exit
    export PATH="$folder/bin:$PATH"
}

# Makes a Python environment of the named packages once, and prints its folder: python_folder NAME PACKAGE...
python_folder() {
    local folder="$PICKWISE_TOOLS/$1"
    shift
    if [ ! -e "$folder/.ready" ]; then
        { python3 -m venv "$folder" && "$folder/bin/pip" install -q --disable-pip-version-check "$@"; } >&2 ||
            fail "could not install $*"
        touch "$folder/.ready"
    fi
    echo "$folder"
}

# Builds a library that a game ships to its players: build_for_players TARGET CARGO_ARGUMENT...
build_for_players() {
    case "$1" in
    # Players may lack the Visual C++ runtime.
    *-windows-msvc) cargo rustc --lib "${@:2}" -- -Ctarget-feature=+crt-static ;;
    # Android 15 loads no library whose pages are smaller than the device's.
    *-android*) cargo rustc --lib "${@:2}" -- -Clink-arg=-Wl,-z,max-page-size=16384 ;;
    *) cargo build "${@:2}" ;;
    esac
}
