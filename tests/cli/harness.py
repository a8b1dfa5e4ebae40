"""Runs the built tools in a world of their own: a workspace, an empty home and a fixed clock."""

import json
import os
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("REME_BIN", PROJECT / "build/tools")).resolve()
IS_PORTABLE = BIN.parent.name == "portable"  # the build of `make test-portable`
EXAMPLES = PROJECT / "examples"
TODAY = "2026-03-02"
NOW = f"{TODAY}T12:00:00Z"
TIMEOUT = 120  # only so that a hung tool fails its test


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def records_in(text):
    return [json.loads(line) for line in text.split("\n") if line]


def complaint(result):
    """The one line that a failed tool printed on stderr."""
    lines = result.stderr.splitlines()
    assert len(lines) == 1, result.stderr
    return lines[0]


class Reme:
    """`root` is the workspace, `home` is HOME, and tools start in `cwd`, which is in no repository."""

    def __init__(self, folder):
        folder = folder.resolve()
        self.root, self.home, self.cwd = folder / "workspace", folder / "home", folder / "cwd"
        for path in (self.root, self.home, self.cwd):
            path.mkdir(parents=True)
        self.env = {
            "PATH": f"{BIN}:{os.environ['PATH']}",
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "REME_NOW": NOW,
            "REME_WORKSPACE": str(self.root),
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        self.env |= {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}

    def start(self, tool, *args, env=None, cwd=None):
        """Starts a tool, or a program given by its full path, with three pipes. None in `env` unsets a variable."""
        variables = {name: str(value) for name, value in (self.env | (env or {})).items() if value is not None}
        pipe = subprocess.PIPE
        command = [BIN / tool, *map(str, args)]
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=variables, cwd=cwd or self.cwd)

    def run(self, tool, *args, stdin="", env=None, cwd=None, expect=0):
        """`stdin` is text, bytes or a list of records. The exit status must be `expect`, unless that is None."""
        if isinstance(stdin, list):
            stdin = json_lines(stdin)
        with self.start(tool, *args, env=env, cwd=cwd) as process:
            try:
                streams = process.communicate(stdin.encode() if isinstance(stdin, str) else stdin, TIMEOUT)
            finally:
                process.kill()
        result = subprocess.CompletedProcess(process.args, process.returncode, *(data.decode() for data in streams))
        assert expect in (None, result.returncode), f"{tool} exited {result.returncode}\n{result.stdout}{result.stderr}"
        return result

    def at_terminal(self, tool, *args, typed):
        """What a terminal shows while the tool runs, if this is typed ahead."""
        keyboard, terminal = os.openpty()
        os.write(keyboard, typed.encode())
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        subprocess.run([BIN / tool, *args], env=self.env, cwd=self.cwd, timeout=TIMEOUT, **streams)
        shown = os.read(keyboard, 1 << 16).decode()
        os.close(terminal)
        os.close(keyboard)
        return shown

    def json(self, tool, *args, **options):
        """The records that a tool prints with --json."""
        return records_in(self.run(tool, "--json", *args, **options).stdout)

    def write(self, path, content):
        """Writes text or bytes exactly as given, at a path in the workspace or an absolute one."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def read(self, path):
        """A file's text, with its line endings and any BOM as they are."""
        return (self.root / path).read_bytes().decode()

    def files(self, pattern):
        """The workspace's files that match a glob, as sorted relative paths."""
        return sorted(str(file.relative_to(self.root)) for file in self.root.glob(pattern) if file.is_file())

    def git(self, *args, cwd=None, expect=0):
        """Git's output, less the last newline. Its identity is given for this command alone."""
        command = ["git", "-c", "user.name=Pat Owner", "-c", "user.email=pat@example.org", "-c", "core.quotePath=off"]
        result = subprocess.run([*command, *map(str, args)], cwd=cwd or self.root, env=self.env, capture_output=True)
        assert expect in (None, result.returncode), result.stdout.decode() + result.stderr.decode()
        return result.stdout.decode().rstrip("\n")

    def snapshot(self, without=()):
        """The bytes of every file in the workspace by path, but for those under the top-level names `without`."""
        paths = [path for path in self.files("**/*") if path.split("/")[0] not in without]
        return {path: (self.root / path).read_bytes() for path in paths}
