"""Fixtures for the tests of the built tools, which are taken from the folder in REME_BIN."""

import pytest

from harness import BIN, Reme
from mock_model import MockModel


def pytest_sessionstart():
    if not (BIN / "reme-memory").exists():
        pytest.exit(f"no tools in {BIN}; run 'make test', or set REME_BIN", returncode=2)


@pytest.fixture
def reme(tmp_path):
    """An empty workspace, with no model configured."""
    return Reme(tmp_path)


@pytest.fixture
def model(reme):
    """A mock model, which the tools of `reme` are configured to use."""
    server = MockModel()
    reme.env |= server.env
    yield server
    server.stop()
    if server.errors:
        raise server.errors[0]
