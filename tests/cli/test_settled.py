"""Days and dialogs in which a night found no work are not read again, until they change."""

import time

import pytest

from notes import daily, user

OLD_DAY = "2026-01-05"


def settle(reme):
    """They are noted by the next night that has any work."""
    reme.run("reme", "nightly")
    time.sleep(0.05)  # past the tick in which a file's times cannot be trusted
    name = f"other-{len(reme.files('session/dialog/*'))}"
    reme.run(
        "reme-memory", "add", "--queue", f"--session={name}", stdin=[user(f"The kiln {name} fires at 1240 degrees.")]
    )
    daily(reme, f"The oven {name} bakes at 220 degrees.", day="2026-02-01", name=name)
    reme.run("reme", "nightly")


def digest_text(reme):
    return "".join(map(reme.read, reme.files("digest/*/*.md")))


@pytest.mark.parametrize("path", ["talk.md", "more.md", "inner/deep.md"])
def test_a_change_to_an_old_day_is_dreamt(reme, path):
    daily(reme, "Staging listens on port 8080.", day=OLD_DAY)
    settle(reme)
    assert (reme.root / ".state/local/settled-days").stat().st_size > 0
    reme.write(f"daily/{OLD_DAY}/{path}", reme.read(f"daily/{OLD_DAY}/talk.md").replace("Staging", "Billing"))
    assert reme.json("reme", "overview")[0]["answer"]["pending"]["notes"] == 1
    reme.run("reme", "nightly")
    assert "Billing listens on port 8080." in digest_text(reme)


def test_a_day_that_is_no_longer_ignored_is_dreamt(reme):
    reme.write(".remeignore", f"daily/{OLD_DAY}/\n")
    daily(reme, "Staging listens on port 8080.", day=OLD_DAY)
    daily(reme, "Billing listens on port 9090.")
    settle(reme)
    assert "8080" not in digest_text(reme)
    reme.write(".remeignore", "")
    reme.run("reme", "nightly")
    assert "8080" in digest_text(reme)


def test_a_dialog_that_goes_on_is_written_up(reme):
    for port in (8080, 9090):
        reme.run("reme-memory", "add", "--queue", "--session=talk", stdin=[user(f"Staging listens on port {port}.")])
        settle(reme)
        assert str(port) in digest_text(reme)
