#!/usr/bin/env python3
"""Install a finished build, or uninstall it.

Installing leaves a list of the files and folders that it made beside them. Uninstalling goes by that list, so it
needs no build, and is still exact after the sources have moved on.
"""

import argparse
import contextlib
import os
import subprocess
import sys
from pathlib import Path

from configure import configure

MANIFEST = Path("share/reme/installed-files")  # one path a line, relative to the prefix


def read_manifest(root: Path) -> set[Path]:
    manifest = root / MANIFEST
    return {Path(line) for line in manifest.read_text().splitlines()} if manifest.exists() else set()


def logged_by_meson(build: Path, root: Path) -> set[Path]:
    """What the last installation made at or under `root`."""
    lines = (build / "meson-logs/install-log.txt").read_text().splitlines()
    return {path.relative_to(root) for path in map(Path, lines) if path.is_relative_to(root)}


def install(build: Path, prefix: Path, destdir: str, root: Path) -> None:
    configure(build, {"prefix": str(prefix)})
    os.umask(0o022)
    made = {folder for folder in MANIFEST.parents if not (root / folder).exists()}
    # Fails here, and not half-way, where the prefix is not ours to write.
    (root / MANIFEST).parent.mkdir(parents=True, exist_ok=True)
    command: list[str | Path] = ["meson", "install", "-C", build, "--no-rebuild", "--quiet"]
    status = subprocess.call(command, env={**os.environ, "DESTDIR": destdir})
    made |= read_manifest(root) | logged_by_meson(build, root) | {MANIFEST}
    (root / MANIFEST).write_text("".join(f"{path}\n" for path in sorted(made)))
    if status != 0:
        sys.exit(status)
    print(f"Installed in {root}")


def uninstall(root: Path) -> None:
    paths = [root / path for path in read_manifest(root)]
    if not paths:
        print(f"Nothing is installed in {root}")
        return
    folders = {path for path in paths if path.is_dir() and not path.is_symlink()}
    # The list goes last, so that a run that fails can be repeated.
    for file in sorted(set(paths) - folders, key=lambda path: path == root / MANIFEST):
        file.unlink(missing_ok=True)
    for folder in sorted(folders, reverse=True):
        with contextlib.suppress(OSError):  # something else lives there by now
            folder.rmdir()
    print(f"Uninstalled from {root}")


def absolute(path: str) -> str:
    """Expands ~ too, which most shells leave alone in `make PREFIX=~/.local`."""
    return os.path.abspath(os.path.expanduser(path)) if path else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["install", "uninstall"])
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--prefix", type=absolute, required=True)
    parser.add_argument("--destdir", type=absolute, default="")
    args = parser.parse_args()
    prefix = Path(args.prefix or "/")
    root = Path(args.destdir or "/") / prefix.relative_to("/")
    try:
        if args.action == "install":
            install(args.build, prefix, args.destdir, root)
        else:
            uninstall(root)
    except OSError as error:
        hint = "; use sudo, or another PREFIX" if isinstance(error, PermissionError) else ""
        sys.exit(f"{args.action}: {error.filename}: {error.strerror}{hint}")


if __name__ == "__main__":
    main()
