"""Writes the package's generated C# and its missing .meta files."""

import argparse
from pathlib import Path

import meta
from bindings import Header

HERE = Path(__file__).resolve().parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", nargs="?", type=Path, default=HERE.parent / "com.pickwise.picking")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if something is stale")
    parser.add_argument("--layout", type=Path, help="also write a C program that prints the structs' layouts")
    arguments = parser.parse_args()
    header = Header((HERE.parents[2] / "crates/pickwise-c/include/pickwise.h").read_text(encoding="utf-8"))
    if arguments.layout:
        arguments.layout.write_text(header.layout_check())
    stale = []

    def keep(path: Path, text: str) -> None:
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            stale.append(path)
            if not arguments.check:
                path.write_bytes(text.encode())

    for name, text in header.sources().items():
        keep(arguments.package / "Runtime/Wrapper/Generated" / name, text)
    for path, text in meta.missing(arguments.package):
        keep(path, text)
    for path in meta.orphans(arguments.package):
        stale.append(path)
        if not arguments.check:
            path.unlink()
    if arguments.check and stale:
        raise SystemExit(f"stale, so run scripts/generate: {', '.join(path.name for path in stale)}")


if __name__ == "__main__":
    main()
