"""Fixtures for the tests against other people's programs, which are taken from the environment in REME_PEERS."""

from pathlib import Path

import pytest
from peers import PYTHON

from harness import BIN, Reme


def pytest_sessionstart() -> None:
    if not (BIN / "reme-serve").exists():
        pytest.exit(f"no tools in {BIN}; run 'make test-live', or set REME_BIN", returncode=2)
    if not PYTHON.exists():
        pytest.exit("no peers; run 'make test-live', or set REME_PEERS (see requirements.txt)", returncode=2)


@pytest.fixture
def reme(tmp_path: Path) -> Reme:
    """An empty workspace, with no model configured."""
    return Reme(tmp_path)
