"""What is installed, by `make install` or from the package of `make deb`, works by itself."""

import gzip
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from harness import BIN, PROJECT, TIMEOUT

sys.path.append(str(PROJECT / "build-aux"))
import deb

BUILD = BIN.parent if (BIN.parent / "meson-info").is_dir() else PROJECT / "build"
TOOLS = sorted(file.stem for file in (PROJECT / "tools").glob("reme*.cpp"))
NOBODY = 65534

needs_dpkg = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="making a Debian package needs dpkg-dev")


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def folder():
    """One with spaces in its path, which another user may enter, as they may not pytest's own."""
    with tempfile.TemporaryDirectory(prefix="reme install ") as name:
        os.chmod(name, 0o755)
        yield Path(name).resolve()


@pytest.fixture(scope="module")
def package(folder):
    script = PROJECT / "build-aux/deb.py"
    made = output(sys.executable, "-B", script, BUILD, "--tools", BIN, "--output", folder, "--compression", "none")
    return made.rstrip("\n")


@pytest.fixture(scope="module")
def unpacked(folder, package):
    output("dpkg-deb", "--extract", package, folder / "from the package", umask=0o022)
    return folder / "from the package/usr"


@pytest.fixture
def copied(folder):
    """The files that meson would install. Running it would change the build."""
    prefix = folder / "my prefix"
    for path, source in deb.installed_files(BUILD, BIN).items():
        (prefix / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, prefix / path)
    output("chmod", "-R", "a+rX", prefix)
    return prefix


@pytest.mark.parametrize("installation", ["copied", pytest.param("unpacked", marks=needs_dpkg)])
def test_the_whole_loop_runs_as_cron_would_run_it_for_an_ordinary_user(folder, installation, request):
    prefix = request.getfixturevalue(installation)
    home = folder / f"home of {installation}"
    home.mkdir()
    user = {}
    if os.geteuid() == 0:
        os.chown(home, NOBODY, NOBODY)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    env = {"HOME": str(home), "PATH": "/usr/bin:/bin", "SHELL": "/bin/sh"}
    env |= {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
    loop = (PROJECT / "tests/cli/whole_loop.sh").read_text()  # the user may not be able to read the checkout
    printed = output("bash", "-c", loop, "loop", prefix / "bin", env=env, cwd="/", stdin=subprocess.DEVNULL, **user)
    assert printed.endswith("ok doctor\n")


@needs_dpkg
def test_the_package_names_what_it_needs(package):
    def field(name):
        return {entry.split()[0] for entry in output("dpkg-deb", "--field", package, name).split(",")}

    assert {"libc6", "libstdc++6", "ca-certificates", "tzdata"} <= field("Depends")
    for library in ("libgit2", "libcurl", "libcpp-httplib"):
        assert any(name.startswith(library) for name in field("Depends"))
    assert not any(name.endswith("-dev") for name in field("Depends"))
    assert field("Recommends") == {"git", "libjs-katex", "poppler-utils"}
    assert field("Suggests") == {"imagemagick", "pandoc", "python3", "tesseract-ocr", "xlsx2csv"}


@needs_dpkg
def test_each_tool_is_stripped_and_has_its_page_and_completions_where_debian_looks(unpacked):
    assert sorted(file.name for file in (unpacked / "bin").iterdir()) == TOOLS
    assert ".symtab" not in output("readelf", "--sections", *(unpacked / "bin").iterdir())
    for page in (PROJECT / "man").glob("*.[157]"):
        assert gzip.decompress((unpacked / f"share/man/man{page.suffix[1]}/{page.name}.gz").read_bytes())
    for place in ("bash-completion/completions/{}", "zsh/vendor-completions/_{}", "fish/vendor_completions.d/{}.fish"):
        assert [tool for tool in TOOLS if not (unpacked / "share" / place.format(tool)).is_file()] == []


@needs_dpkg
def test_the_files_are_roots_and_only_root_can_change_them(package):
    entries = [line.split() for line in output("dpkg-deb", "--contents", package).splitlines()]
    assert {entry[1] for entry in entries} == {"root/root"}
    assert {entry[0] for entry in entries} == {"drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--"}


@needs_dpkg
def test_the_copyright_file_credits_what_is_compiled_in(unpacked):
    doc = unpacked / "share/doc/reme"
    text = (doc / "copyright").read_text()
    assert "has not chosen a licence" in text
    assert not [*PROJECT.glob("LICEN[CS]E*"), *PROJECT.glob("COPYING*")], "name the licence in build-aux/deb.py"
    assert all(notice.name in text for notice in (doc / "notices").iterdir())
    assert "Princeton University" in (doc / "notices/wordnet-base").read_text()
    assert "Sun Junyi" in (doc / "notices/python3-jieba").read_text()
    assert ("GNU C Library" in text) == deb.is_static(unpacked / "bin/reme-search")
