#!/usr/bin/env python3
"""Make a Debian package of a finished build, and print its path.

The files come from meson's list of what it would install, so the build is only read, whatever its prefix is.
DEBFULLNAME, DEBEMAIL and SOURCE_DATE_EPOCH name the maintainer and the time; by default they are the last commit's.
"""

import argparse
import email.utils
import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from configure import ROOT, current_options, introspect

DOC = "usr/share/doc/reme"
DEBIAN_FOLDERS = {Path("share/zsh/site-functions"): Path("share/zsh/vendor-completions")}

# The Debian package that each part is taken from, and its credit.
COMPILED_IN = {
    "wordnet-base": "English words from WordNet, Copyright 2006 Princeton University (WordNet licence)",
    "python3-jieba": "Chinese words from Jieba's dictionary, Copyright 2012-2017 Sun Junyi (MIT)",
    "libcli11-dev": "CLI11 (BSD-3-Clause)",
    "libfmt-dev": "fmt (MIT)",
    "libtomlplusplus-dev": "toml++ (MIT)",
    "nlohmann-json3-dev": "JSON for Modern C++ (MIT)",
}
LINKED_STATICALLY = {
    "libcmark-dev": "cmark (BSD-2-Clause and MIT)",
    "libmd-dev": "libmd (BSD and others)",
    "libre2-dev": "RE2 (BSD-3-Clause)",
    "libsqlite3-dev": "SQLite (public domain)",
    "libstemmer-dev": "the Snowball stemmers (BSD-3-Clause)",
    "libutf8proc-dev": "utf8proc (MIT, with Unicode's data)",
    "libxxhash-dev": "xxHash (BSD-2-Clause)",
    "libyaml-cpp-dev": "yaml-cpp (MIT)",
    "libc6": "the GNU C Library (LGPL-2.1 or later)",
    "libstdc++6": "GCC's runtime libraries (GPL-3 or later, with the GCC Runtime Library Exception)",
}

COPYRIGHT = """\
ReMe

The project has not chosen a licence. This file grants no right to copy,
change or distribute its own code and documents.

The programs contain the following work of others. The copyright notices and
terms of each are in the named file of /usr/share/doc/reme/notices, as
Debian's package of that name gives them. The GNU licences that those refer to
are in /usr/share/common-licenses.

"""

DESCRIPTION = """\
long-term memory for AI agents, as small Unix tools
 Conversations and documents become Markdown notes, a nightly run distils the
 notes into a linked digest with a git commit for each change, and a search
 brings the right lines back. It needs no daemon, no key and no model.
 .
 Syncing and purging history need git. Reading documents needs poppler-utils,
 tesseract-ocr, pandoc or xlsx2csv, and the example plugins need python3."""

OVERRIDES = """\
# Loading shared libraries would take longer than a search does.
reme: statically-linked-binary [usr/bin/*]
reme: embedded-library *
"""


def output(*command: str | Path, cwd: Path | None = None) -> str:
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"deb: {command[0]} failed:\n{result.stderr.rstrip()}")
    return result.stdout.strip()


def put(file: Path, content: bytes, executable: bool = False) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    file.chmod(0o755 if executable else 0o644)


def put_gzipped(file: Path, content: bytes) -> None:
    put(file.with_name(f"{file.name}.gz"), gzip.compress(content, mtime=0))


def files_under(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)


def installed_files(build: Path, tools: Path) -> dict[Path, Path]:
    """The source of each file that meson would install, by its path under the prefix."""
    prefix = current_options(build)["prefix"]
    files: dict[Path, Path] = {}
    for name, destination in introspect(build, "installed").items():
        source, path = Path(name), Path(destination).relative_to(prefix)
        if source.is_dir():
            files |= {path / file.relative_to(source): file for file in files_under(source)}
        else:
            files[path] = tools / path.name if path.parts[0] == "bin" else source
    return files


def stage_installation(files: dict[Path, Path], usr: Path) -> None:
    for path, source in files.items():
        file = usr / DEBIAN_FOLDERS.get(path.parent, path.parent) / path.name
        if path.is_relative_to("share/man"):
            put_gzipped(file, source.read_bytes())
        else:
            put(file, source.read_bytes(), executable=bool(source.stat().st_mode & 0o100))
    output("strip", "--remove-section=.comment", "--remove-section=.note", *files_under(usr / "bin"))


def stage_documents(doc: Path, credits: dict[str, str]) -> None:
    for name in ["README.md", "CHANGELOG.md"]:
        put(doc / name, (ROOT / name).read_bytes())
    for file in files_under(ROOT / "docs") + files_under(ROOT / "examples/schedule"):
        put(doc / file.relative_to(ROOT), file.read_bytes())
    for package in credits:
        put(doc / "notices" / package, Path("/usr/share/doc", package, "copyright").read_bytes())
    listed = "".join(f"{package}\n    {credit}\n" for package, credit in credits.items())
    put(doc / "copyright", (COPYRIGHT + listed).encode())


def is_static(program: Path) -> bool:
    return "(NEEDED)" not in output("readelf", "--dynamic", program)


def shared_libraries(programs: list[Path]) -> str:
    """The packages that they need, with versions, as a Depends field lists them."""
    with tempfile.TemporaryDirectory() as folder:
        put(Path(folder, "debian/control"), b"")  # dpkg-shlibdeps insists on one
        return output("dpkg-shlibdeps", "-O", *programs, cwd=Path(folder)).removeprefix("shlibs:Depends=")


def sources_of(packages: list[str]) -> str:
    listed = output("dpkg-query", "--show", "--showformat=${source:Package} (= ${source:Version})\n", *packages)
    return ", ".join(sorted(set(listed.splitlines())))


def maintainer_and_time() -> tuple[str, int]:
    command: list[str | Path] = ["git", "-C", ROOT, "log", "-1", "--format=%an%n%ae%n%ct"]
    commit = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    name, address, moment = commit or ["ReMe", "root@localhost", str(int(time.time()))]
    maintainer = f"{os.environ.get('DEBFULLNAME', name)} <{os.environ.get('DEBEMAIL', address)}>"
    return maintainer, int(os.environ.get("SOURCE_DATE_EPOCH", moment))


def changelog(version: str, maintainer: str, moment: int) -> bytes:
    date = email.utils.formatdate(moment).replace("-0000", "+0000")
    entry = f"  * Version {version}. The changes are in the project's git history."
    return f"reme ({version}) unstable; urgency=medium\n\n{entry}\n\n -- {maintainer}  {date}\n".encode()


def stage_control(root: Path, fields: dict[str, str]) -> None:
    files = files_under(root)
    sums = "".join(f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(root)}\n" for file in files)
    kibibytes = sum(-(-file.stat().st_size // 1024) for file in files)
    fields = fields | {"Installed-Size": str(kibibytes), "Description": DESCRIPTION}
    put(root / "DEBIAN/md5sums", sums.encode())
    put(root / "DEBIAN/control", "".join(f"{name}: {value}\n" for name, value in fields.items()).encode())


def make_package(build: Path, tools: Path, folder: Path, compression: str) -> Path:
    version = introspect(build, "projectinfo")["version"]
    architecture = output("dpkg", "--print-architecture")
    maintainer, moment = maintainer_and_time()
    package = folder / f"reme_{version}_{architecture}.deb"
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "reme")
        stage_installation(installed_files(build, tools), root / "usr")
        programs = files_under(root / "usr/bin")
        dynamic = [program for program in programs if not is_static(program)]
        credits = COMPILED_IN
        if dynamic != programs:
            credits = COMPILED_IN | LINKED_STATICALLY
            put(root / "usr/share/lintian/overrides/reme", OVERRIDES.encode())
        stage_documents(root / DOC, credits)
        put_gzipped(root / DOC / "changelog", changelog(version, maintainer, moment))
        fields = {
            "Package": "reme",
            "Version": version,
            "Architecture": architecture,
            "Maintainer": maintainer,
            "Section": "utils",
            "Priority": "optional",
            "Depends": f"{shared_libraries(dynamic)}, ca-certificates, tzdata",
            "Recommends": "git, libjs-katex, poppler-utils",
            "Suggests": "imagemagick, pandoc, tesseract-ocr, xlsx2csv, python3",
            "Built-Using": sources_of(list(credits)),
        }
        stage_control(root, fields)
        os.environ["SOURCE_DATE_EPOCH"] = str(moment)
        output("dpkg-deb", "--root-owner-group", f"-Z{compression}", "--build", root, package)
    return package


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--tools", type=Path, help="the folder of the programs (BUILD/tools)")
    parser.add_argument("--output", type=Path, help="the folder for the package (BUILD)")
    parser.add_argument("--compression", choices=["xz", "gzip", "none"], default="xz")
    args = parser.parse_args()
    if not shutil.which("dpkg-shlibdeps"):
        sys.exit("deb: there is no dpkg-shlibdeps; install dpkg-dev")
    os.umask(0o022)
    try:
        print(make_package(args.build, args.tools or args.build / "tools", args.output or args.build, args.compression))
    except OSError as error:
        sys.exit(f"deb: {error.filename}: {error.strerror}")


if __name__ == "__main__":
    main()
