"""Each folder of libcommon uses only those below it, and the fast tools stay clear of the libraries that load slowly."""

import re
import subprocess

import pytest

from harness import BIN, PROJECT

LIBRARY = PROJECT / "libcommon"

# From the bottom up. A folder may include those of earlier rows, and none of its own row.
ROWS = [
    ["base"],
    ["config"],
    ["workspace", "text"],
    ["secrets", "grammar"],
    ["remarks"],
    ["statements", "dialog", "agenda"],
    ["index", "history"],
    ["vectors", "graph", "changes"],
    ["search", "notes", "model"],
    ["encoder"],
    ["hosts", "judge", "documents"],
    ["recall", "capture", "dream", "proactive"],
    ["hooks", "resource", "study"],
    ["saving"],
    ["import", "review", "forget"],
    ["sync"],
    ["jobs"],
    ["server"],
]
LIGHT = {"base", "config", "workspace", "text", "secrets", "grammar", "statements", "dialog", "agenda", "index"}
LIGHT |= {"remarks", "vectors", "graph", "search", "hosts", "recall", "hooks"}
FAST_TOOLS = ["reme-hook", "reme-index", "reme-search", "reme-traverse"]

# The start of a heavy library's headers, and the one folder that may include them.
HEAVY_HEADERS = {
    "csv.h": "documents",
    "curl/": "model",
    "git2": "history",
    "gumbo.h": "documents",
    "httplib.h": "server",
    "unicode/": "base",
    "iconv": "base",
    "gmime": "documents",
    "pugixml": "documents",
    "zip.h": "documents import",
    "zstd.h": "documents",
}


def sources(folder):
    return sorted(folder.rglob("*.[ch]pp"))


def includes(file, opening):
    return re.findall(rf'^\s*#\s*include\s*{opening}([^">]+)', file.read_text(), re.MULTILINE)


def strays(files, allowed):
    """The includes of our own headers that lie outside the allowed folders."""
    found = [(file, header) for file in files for header in includes(file, '"')]
    return [f"{file.name}: {header}" for file, header in found if header.split("/")[0] not in allowed or ".." in header]


def build_order():
    table = re.search(r"^layers = \{\n(.*?)^\}", (LIBRARY / "meson.build").read_text(), re.MULTILINE | re.DOTALL)
    return re.findall(r"^  '(\w+)':", table[1], re.MULTILINE)


def test_every_folder_has_a_row_and_a_place_in_the_build():
    folders = sorted(path.name for path in LIBRARY.iterdir() if path.is_dir())
    assert sorted(name for row in ROWS for name in row) == sorted(build_order()) == folders


def test_a_folder_includes_only_earlier_rows():
    below = set()
    for row in ROWS:
        for name in row:
            assert strays(sources(LIBRARY / name), below | {name}) == [], name
        below.update(row)


def test_a_folder_includes_only_what_is_built_before_it():
    order = build_order()
    for place, name in enumerate(order):
        assert strays(sources(LIBRARY / name), order[: place + 1]) == [], name


def test_the_light_folders_include_only_one_another():
    assert strays([file for name in LIGHT for file in sources(LIBRARY / name)], LIGHT) == []


def test_the_fast_tools_include_only_light_folders():
    files = [PROJECT / f"tools/{tool}.cpp" for tool in FAST_TOOLS] + sources(PROJECT / "tools/cli")
    assert strays(files, LIGHT | {"cli"}) == []


def test_each_heavy_library_stays_in_its_folder():
    files = sources(LIBRARY) + sources(PROJECT / "tools")
    headers = [(header, file.relative_to(PROJECT).parts[1]) for file in files for header in includes(file, "<")]
    for start, owner in HEAVY_HEADERS.items():
        assert {folder for header, folder in headers if header.startswith(start)} == set(owner.split()), start


def heavy_traces(tool):
    """The shared libraries that it needs, and the messages that a static copy of either would bring along."""
    command = ["readelf", "--dynamic", BIN / tool]
    dynamic = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    image = (BIN / tool).read_bytes()
    copies = [text for text in ("Unsupported protocol", "could not find repository") if text.encode() in image]
    return {*re.findall(r"\[(libcurl|libgit2|libcpp-httplib)", dynamic), *copies}


@pytest.mark.parametrize("tool", FAST_TOOLS)
def test_a_fast_tool_links_neither_libcurl_nor_libgit2(tool):
    assert heavy_traces(tool) == set()


def test_the_dream_shows_what_linking_them_looks_like():
    assert heavy_traces("reme-dream") >= {"libcurl", "libgit2"}


def test_no_two_headers_define_a_type_of_one_name():
    """The linker would silently give both the destructor of one."""
    homes = {}
    for header in sorted([*LIBRARY.rglob("*.hpp"), *(PROJECT / "tools").rglob("*.hpp")]):
        for name in re.findall(r"(?m)^(?:struct|class|enum class) (\w+) [{:]", header.read_text()):
            homes.setdefault(name, []).append(header.name)
    assert "Workspace" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
