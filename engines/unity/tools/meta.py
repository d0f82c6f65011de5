"""Unity's .meta files. A GUID is made from the asset's path once, and a .meta file that exists is never rewritten."""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
    ".shader": "ShaderImporter",
}
# By the folder under Plugins: Unity's platform, its CPU, and the system whose editor loads the library too.
PLATFORMS = {
    "x86_64-unknown-linux-gnu": ("Standalone: Linux64", "x86_64", "Linux"),
    "x86_64-pc-windows-msvc": ("Standalone: Win64", "x86_64", "Windows"),
    "x86_64-pc-windows-gnu": ("Standalone: Win64", "x86_64", "Windows"),
    "aarch64-pc-windows-msvc": ("Standalone: Win64", "ARM64", "Windows"),
    "x86_64-apple-darwin": ("Standalone: OSXUniversal", "x86_64", "OSX"),
    "aarch64-apple-darwin": ("Standalone: OSXUniversal", "ARM64", "OSX"),
    "aarch64-linux-android": ("Android: Android", "ARM64", None),
    "armv7-linux-androideabi": ("Android: Android", "ARMv7", None),
    "x86_64-linux-android": ("Android: Android", "X86_64", None),
    "aarch64-apple-ios": ("iPhone: iOS", "ARM64", None),
    "aarch64-apple-ios-sim": ("iPhone: iOS", "ARM64", None),
    "x86_64-apple-ios": ("iPhone: iOS", "X64", None),
}
DESKTOPS = [f"Standalone: {name}" for name in ("Linux64", "OSXUniversal", "Win", "Win64")]


def check(targets: list[str]) -> None:
    """Refuses a Rust target that Unity has no platform for, and two that it could not tell apart."""
    taken: dict[tuple[str, str], str] = {}
    for target in targets:
        if target not in PLATFORMS:
            raise SystemExit(f"no Unity platform is known for {target}; these are: {', '.join(PLATFORMS)}")
        key, cpu, _ = PLATFORMS[target]
        # An Xcode project links every iOS library, whether it is for a device or the simulator.
        other = taken.setdefault((key, "" if key == "iPhone: iOS" else cpu), target)
        if other != target:
            raise SystemExit(f"Unity cannot tell {other} from {target}; make a package for each")


def platform(key: str, enabled: bool, settings: dict[str, str]) -> str:
    listed = "".join(f"\n        {name}: {value}" for name, value in settings.items()) or " {}"
    return f"  - first:\n      {key}\n    second:\n      enabled: {int(enabled)}\n      settings:{listed}\n"


def importer(asset: Path) -> str:
    if asset.is_dir():
        return "folderAsset: yes\nDefaultImporter:\n"
    if asset.parent.parent.name == "Plugins":
        check([asset.parent.name])
        key, cpu, system = PLATFORMS[asset.parent.name]
        editor = {"CPU": cpu, "DefaultValueInitialized": "true", "OS": system or "AnyOS"}
        return (
            "PluginImporter:\n  serializedVersion: 2\n  platformData:\n"
            + platform("Any: ", False, {})
            + platform("Editor: Editor", system is not None, editor)
            + platform(key, True, {"CPU": cpu})
            + "".join(platform(other, False, {"CPU": "None"}) for other in DESKTOPS if other != key)
        )
    version = "  serializedVersion: 2\n" if asset.suffix == ".cs" else ""
    return f"{IMPORTERS.get(asset.suffix, 'DefaultImporter')}:\n{version}"


def missing(package: Path) -> Iterator[tuple[Path, str]]:
    for asset in sorted(package.rglob("*")):
        meta = asset.with_name(asset.name + ".meta")
        # Unity does not import a folder whose name ends in a tilde, but it copies the samples in with their GUIDs.
        hidden = asset.name.endswith("~") or asset.parent.name == "Documentation~"
        if asset.suffix != ".meta" and not hidden and not meta.exists():
            guid = hashlib.sha256(f"pickwise/{asset.relative_to(package).as_posix()}".encode()).hexdigest()[:32]
            yield meta, f"fileFormatVersion: 2\nguid: {guid}\n{importer(asset)}  externalObjects: {{}}\n"


def orphans(package: Path) -> list[Path]:
    return [meta for meta in package.rglob("*.meta") if not meta.with_suffix("").exists()]


if __name__ == "__main__":
    check(sys.argv[1:])
