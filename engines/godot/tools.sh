# shellcheck shell=bash
# Ways to get and run Godot. Source this file after scripts/tools.sh; it runs nothing by itself.

# Unpacks Debian's Godot, which only its unstable suite has, with the libraries it needs. Nothing is installed.
unpack_godot() {
    local folder="$1" mirror package
    have apt-get || fail "install Godot 4.3 or later, and put it on the PATH as godot or name it in \$GODOT"
    # shellcheck disable=SC2016
    mirror="$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')" ||
        fail "apt has no Debian mirror to get Godot from; put Godot on the PATH or name it in \$GODOT"
    rm -rf "$folder"
    mkdir -p "$folder"/apt/{lists,archives}/partial
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$folder/apt/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State=$folder/apt" -o Dir::State::status=/dev/null -o "Dir::Cache=$folder/apt"
        -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1)
    { "${apt[@]}" update && "${apt[@]}" install -y --download-only --no-install-recommends godot; } >&2 ||
        fail "could not download Godot"
    for package in "$folder"/apt/archives/*.deb; do dpkg-deb -x "$package" "$folder" || fail "bad package $package"; done
    rm -rf "$folder/apt"
    cat >"$folder/start" <<'START'
#!/bin/sh
root="$(dirname "$0")"
libraries="$root/usr/lib/$(uname -m)-linux-gnu"
exec "$libraries"/ld-linux-*.so.* --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "$@"
START
    chmod +x "$folder/start"
}

# Sets $GODOT, unless it is set: to `godot` on the PATH, or else to a copy that is fetched once.
need_godot() {
    [ -n "${GODOT:-}" ] && return
    if have godot; then
        GODOT=godot
    else
        GODOT="$PICKWISE_TOOLS/godot/start"
        [ -x "$GODOT" ] || unpack_godot "$PICKWISE_TOOLS/godot"
    fi
}

# Builds the addon's library in a Cargo profile, dev or release, and puts it where Godot looks for it.
build_addon() {
    local built="${CARGO_TARGET_DIR:-target}/${1/dev/debug}" bin=project/addons/pickwise/bin library arch
    build_for_players "$(rustc -vV | sed -n 's/^host: //p')" --profile "$1" --locked
    # A running Godot has the old file mapped, so it is replaced and not overwritten.
    rm -rf "$bin"
    mkdir -p "$bin"
    # With the processor in its name, an export for another one finds no library and says so. macOS exports for all.
    arch="$(rustc --print cfg | sed -n 's/aarch64/arm64/; s/^target_arch="\(.*\)"/\1/p')"
    for library in libpickwise_godot.so pickwise_godot.dll; do
        if [ -e "$built/$library" ]; then cp "$built/$library" "$bin/${library/./.$arch.}"; fi
    done
    if [ -e "$built/libpickwise_godot.dylib" ]; then cp "$built/libpickwise_godot.dylib" "$bin"; fi
}

# Runs Godot without a window, and fails if Godot does, takes too long, or logs an error or a warning.
godot_cleanly() {
    local log
    log="$(timeout 300 "$GODOT" --headless "$@" 2>&1)" || fail "Godot failed on $*: $log"
    if grep -qE '^(SCRIPT |USER )?(ERROR|WARNING)' <<<"$log"; then fail "Godot complained on $*: $log"; fi
    echo "$log"
}

# Has the editor find a project's classes, as it does when the project is first opened.
import_project() {
    # A headless editor crashes if it quits just after finding a new extension, any extension:
    # https://github.com/godotengine/godot/issues/111048
    mkdir -p "$1/.godot"
    echo res://addons/pickwise/pickwise.gdextension >"$1/.godot/extension_list.cfg"
    godot_cleanly --path "$1" --import >/dev/null
}

# Zips the addon with the library that was built last: zip_addon FILE
zip_addon() {
    local folder
    folder="$(mktemp -d)"
    cp -R project/addons "$folder"
    cp ../../LICENSE-APACHE ../../LICENSE-MIT "$folder/addons/pickwise"
    find "$folder" \( -name '*.import' -o -name '*.uid' \) -delete
    mkdir -p "$(dirname "$1")"
    rm -f "$1"
    python3 -m zipfile -c "$1" "$folder/addons"
    rm -rf "$folder"
}
