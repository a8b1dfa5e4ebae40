"""Restores the workspaces that earlier versions wrote, which are kept under workspaces/.

Each has its files, less the index and the locks, in files/, and the output of `git fast-export --all` in
history.fast-export. Names have `dot-` for a leading dot, so that its .gitignore files do not act on this repository.
"""

import re
import subprocess
from pathlib import Path

WORKSPACES = Path(__file__).parent / "workspaces"


def restore(reme, name):
    """Fills the empty workspace of `reme`. Commits keep their ids."""
    files = WORKSPACES / name / "files"
    for file in files.rglob("*"):
        if file.is_file():
            reme.write(re.sub(r"(^|/)dot-", r"\1.", str(file.relative_to(files))), file.read_bytes())
    reme.git("init", "--template=", "--initial-branch=main")
    reme.git("config", "reme.created", "true")
    history = (WORKSPACES / name / "history.fast-export").read_bytes()
    subprocess.run(["git", "fast-import", "--quiet"], input=history, cwd=reme.root, env=reme.env, check=True)
    reme.git("read-tree", "HEAD")


def says(reme, *command):
    """The output of a tool, which must succeed without a warning."""
    result = reme.run(*command)
    assert result.stderr == ""
    return result.stdout
