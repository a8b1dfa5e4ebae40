#!/usr/bin/env python3
"""Make sure that a meson build folder exists and has the given options, without running meson when it does."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def introspect(build: Path, topic: str) -> Any:
    return json.loads((build / "meson-info" / f"intro-{topic}.json").read_bytes())


def current_options(build: Path) -> dict[str, str]:
    """Each option's value, spelt as on a command line."""
    values = {option["name"]: option["value"] for option in introspect(build, "buildoptions")}
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in values.items()}


def environment_with_ccache() -> dict[str, str]:
    """Meson adds ccache by itself only to a compiler of its own choosing."""
    compiler = os.environ.get("CXX")
    if compiler and "ccache" not in compiler and shutil.which("ccache"):
        return {**os.environ, "CXX": f"ccache {compiler}"}
    return dict(os.environ)


def run_quietly(command: list[str | Path], env: dict[str, str] | None = None) -> None:
    """Run a command. If it fails, show its output and exit."""
    result = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        sys.exit(result.stdout.decode(errors="replace").rstrip())


def configure(build: Path, options: dict[str, str]) -> None:
    """Options that are not named keep their values."""
    flags = [f"-D{name}={value}" for name, value in options.items()]
    if not (build / "build.ninja").exists():
        print(f"Configuring {build}", flush=True)
        run_quietly(["meson", "setup", *flags, build, ROOT], environment_with_ccache())
    elif not options.items() <= current_options(build).items():
        run_quietly(["meson", "setup", "--reconfigure", *flags, build, ROOT])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("options", nargs="*", metavar="name=value")
    args = parser.parse_args()
    configure(args.build, dict(option.split("=", 1) for option in args.options))


if __name__ == "__main__":
    main()
