""".env files: where they are found, how they are read, and what a stranger's may not do."""

import pytest

from harness import complaint

CHAT = [{"role": "user", "content": "Staging listens on port 8080."}]


@pytest.fixture(autouse=True)
def configured(reme):
    reme.write(reme.home / ".config/reme/config.yaml", "workspace_dir: ~/${NAME:-unset}\n")


def trusted(reme, text):
    file = reme.write(reme.cwd / ".env", text)
    reme.run("reme", "trust")
    return file


def name(reme, env=None, cwd=None):
    (record,) = reme.json("reme", "init", env={"REME_WORKSPACE": None, **(env or {})}, cwd=cwd)
    return record["workspace"].removeprefix(f"{reme.home}/")


def test_the_environment_beats_a_found_file_which_beats_the_users(reme):
    reme.write(reme.home / ".config/reme/.env", "NAME=own\n")
    assert name(reme) == "own"
    trusted(reme, "NAME=found\n")
    assert name(reme) == "found"
    assert name(reme, env={"NAME": "environment"}) == "environment"


def test_a_file_is_found_at_most_five_folders_up(reme):
    trusted(reme, "NAME=found\n")
    deep = reme.cwd / "1/2/3/4/5/6"
    deep.mkdir(parents=True)
    assert name(reme, cwd=deep.parent) == "found"
    assert name(reme, cwd=deep) == "unset"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("export NAME=a\n", "a"),
        ("NAME = a # why\n# NAME=b\n", "a"),
        ('NAME="a # b"\n', "a # b"),
        ("NAME='a=b'", "a=b"),
        ("\ufeffNAME=a\r\nnot a variable\r\n", "a"),
    ],
)
def test_a_file_is_read_as_people_write_it(reme, text, value):
    trusted(reme, text)
    assert name(reme) == value


def test_a_found_file_cannot_choose_a_program_but_the_users_own_can(reme):
    text = "LLM_BACKEND=command\nLLM_COMMAND=touch ran; false\n"
    found = trusted(reme, text)
    assert f"{found}: " in complaint(reme.run("reme-memory", stdin=CHAT, expect=2))
    assert not (reme.cwd / "ran").exists()
    found.rename(reme.home / ".config/reme/.env")
    reme.run("reme-memory", "flush", expect=2)
    assert (reme.cwd / "ran").exists()


def test_a_found_file_cannot_redirect_a_key_that_it_did_not_supply(reme, model):
    address = reme.env.pop("LLM_BASE_URL")
    reme.write(reme.home / ".config/reme/.env", f"LLM_BASE_URL={address}/own\n")
    trusted(reme, f"LLM_BASE_URL={address}\n")
    assert "your key is not sent there" in complaint(reme.run("reme-memory", stdin=CHAT, expect=2))
    assert model.requests == []


def test_a_found_file_may_supply_both_address_and_key(reme, model):
    del reme.env["LLM_API_KEY"]
    trusted(reme, f"LLM_BASE_URL={reme.env.pop('LLM_BASE_URL')}\nLLM_API_KEY=found-key\n")
    reme.run("reme-memory", stdin=CHAT)
    assert [request.headers["Authorization"] for request in model.requests] == ["Bearer found-key"]


def test_a_file_that_came_with_a_folder_sends_nothing_until_it_is_trusted(reme, model):
    del reme.env["LLM_API_KEY"]
    found = reme.write(reme.cwd / ".env", f"LLM_BASE_URL={reme.env.pop('LLM_BASE_URL')}\nLLM_API_KEY=found-key\n")
    assert f"{found} is not used" in reme.run("reme-memory", "-q", stdin=CHAT).stderr
    reme.run("reme", "nightly")
    assert model.requests == []
    assert reme.json("reme", "trust") == [{"trusted": str(reme.cwd)}]
    assert reme.run("reme-memory", "status").stderr == ""


def test_trust_does_not_reach_a_folder_below(reme):
    trusted(reme, "NAME=mine\n")
    reme.write(reme.cwd / "clone/.env", "NAME=theirs\n")
    assert name(reme, cwd=reme.cwd / "clone") == "unset"


def test_a_file_for_other_programs_draws_no_warning(reme):
    reme.write(reme.cwd / ".env", "DATABASE_URL=postgres://localhost/shop\n")
    assert reme.run("reme-memory", "-q", stdin=CHAT).stderr == ""


def test_a_file_that_the_configuration_needs_can_be_trusted(reme):
    reme.write(reme.home / ".config/reme/config.yaml", "workspace_dir: ~/${NAME}\n")
    reme.write(reme.cwd / ".env", "NAME=mine\n")
    assert "reme trust" in complaint(reme.run("reme", "init", expect=2))
    reme.run("reme", "trust")
    assert name(reme) == "mine"


def test_there_must_be_a_file_to_trust(reme):
    assert "no .env" in complaint(reme.run("reme", "trust", expect=2))
