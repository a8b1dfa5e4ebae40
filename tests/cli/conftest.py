"""Fixtures for the tests of the built tools, which are taken from the folder in REME_BIN."""

import pytest

import changes
import scribe
from harness import BIN, Reme
from hosts import repository
from mock_embedder import MockEmbedder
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
    """A mock model, which the tools of `reme` are configured to use. It answers as the scribe until told otherwise."""
    server = MockModel()
    server.answer = scribe.answer
    reme.env |= server.env
    yield server
    server.stop()
    if server.errors:
        raise server.errors[0]


@pytest.fixture
def embedder(reme):
    """A mock embeddings endpoint, with vectors switched on in the configuration of `reme`."""
    server = MockEmbedder(reme)
    server.configure()
    yield server
    server.stop()
    if server.errors:
        raise server.errors[0]


@pytest.fixture
def shop(reme):
    """A checkout of the project example.org/team/shop."""
    return repository(reme, "shop")


@pytest.fixture
def evidence(reme):
    """Two daily notes that changes can cite."""
    changes.write_evidence(reme)


@pytest.fixture
def staging(reme, evidence):
    """Those notes, and a committed digest note made from the first."""
    changes.apply(reme, changes.FIRST)
