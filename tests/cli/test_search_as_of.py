"""What the digest said on an earlier day."""

import pytest

from changes import BACKUPS, CORRECTION, NEW_PORT, OLD_PORT, STAGING, apply
from harness import complaint
from notes import found, statements

pytestmark = pytest.mark.usefixtures("staging")

LATER = {"REME_NOW": "2026-03-05T23:30:00Z"}


def port_on(reme, day, **options):
    return statements(reme.run("reme-review", "show", "--as-of", day, STAGING, **options).stdout)[0]


def test_a_day_is_searched_as_it_ended(reme):
    apply(reme, CORRECTION, env=LATER)
    before = reme.run("reme-search", "--as-of", "2026-03-04", "staging port").stdout
    assert OLD_PORT in before and "8443" not in before
    assert found(reme, "--as-of", "2026-03-05", "8443") == [STAGING]
    assert found(reme, "--as-of", "2026-03-01", "staging") == []


def test_the_day_is_that_of_the_user(reme):
    apply(reme, CORRECTION, env=LATER)
    assert port_on(reme, "2026-03-05") == NEW_PORT
    assert port_on(reme, "2026-03-05", env={"TZ": "JST-9"}) == OLD_PORT


def test_a_held_change_counts_from_the_day_it_was_accepted(reme):
    apply(reme, BACKUPS, flags=["--review"])
    reme.run("reme-review", "accept", "--all", env=LATER)
    assert found(reme, "--as-of", "2026-03-04", "backups") == []
    assert found(reme, "--as-of", "2026-03-05", "backups") == [STAGING]


def test_a_note_that_has_gone_is_found_and_nothing_is_written(reme):
    reme.run("reme-review", "undo", "--last", env=LATER)
    before = reme.snapshot()
    assert found(reme, "--as-of", "2026-03-04", "--under", "digest/wiki", "Leeds") == [STAGING]
    assert found(reme, "--as-of", "2026-03-05", "Leeds") == []
    assert reme.snapshot() == before


def test_only_the_digest_has_a_past(reme):
    result = reme.run("reme-search", "--as-of", "2026-03-04", "--in", "session", "port", expect=2)
    assert "only the digest" in complaint(result)
