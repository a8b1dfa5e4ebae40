"""Input up to a limit of reme(7) is taken; past it comes a refusal that names the cause, within 512 MB of memory."""

import json
import os
import re
import resource
import shutil
import zipfile

import pytest

from documents import MINED, pdf
from harness import BIN, TODAY, complaint, json_lines, records_in
from notes import daily, digest, stored_texts, user
from service import Service

MIB = 1 << 20
CAP = 512_000_000  # on data: the address space also counts what each thread's allocator merely reserves
SANITIZED = "ASAN_OPTIONS" in os.environ or "TSAN_OPTIONS" in os.environ
ADD = ("reme-memory", "add", "--session=talk", "--queue")
HUGE_NOTE = f"daily/{TODAY}/huge.md"


def capped(reme, tool, *args, **options):
    if SANITIZED:
        return reme.run(tool, *args, **options)
    return reme.run(shutil.which("prlimit"), f"--data={CAP}", BIN / tool, *args, **options)


def refusal(reme, *command, **options):
    line = complaint(capped(reme, *command, expect=2, **options))
    assert len(line) < 500
    return line


def sparse(reme, path, size, start=""):
    file = reme.write(path, start)
    os.truncate(file, size)
    return file


def nested(depth):
    return "[" * depth + "]" * depth


def alias_bomb():
    rows = [f"k{i}: &k{i} [{', '.join([f'*k{i - 1}'] * 9)}]\n" for i in range(1, 12)]
    return "k0: &k0 [x]\n" + "".join(rows)


@pytest.mark.parametrize("size", [20 * MIB + 1, 2048 * MIB])
@pytest.mark.parametrize("verb", ["read", "meta --name=Other", "edit --old=Start --new=End"])
def test_a_large_note_is_not_opened(reme, verb, size):
    file = sparse(reme, HUGE_NOTE, size, "Start\n")
    assert f"{HUGE_NOTE} is larger than 20 MiB" in refusal(reme, "reme-note", *verb.split(), HUGE_NOTE)
    assert file.stat().st_size == size


def test_a_large_note_is_not_written(reme):
    assert "larger than 20 MiB" in refusal(reme, "reme-note", "write", "a.md", stdin="a" * (20 * MIB + 1))
    assert reme.files("*.md") == []


def test_a_large_text_with_its_own_line_endings_is_not_saved_over_a_note(reme):
    file = reme.write("a.md", "old\n")
    with Service(reme, f"service.max_body_bytes={32 * MIB}") as service:
        reply = service.post("/save", {"path": "a.md", "content": "a" * (20 * MIB) + "\r\n"})
    assert "larger than 20 MiB" in reply.json["answer"]
    assert file.stat().st_size == len("old\n")


def test_a_note_is_measured_in_the_encoding_that_it_keeps(reme):
    file = reme.write("a.md", "")
    file.write_bytes("old\n".encode("utf-16"))
    assert "larger than 20 MiB" in refusal(reme, "reme-note", "write", "a.md", stdin="a" * (11 * MIB))
    assert file.read_bytes() == "old\n".encode("utf-16")


@pytest.mark.parametrize("huge", [HUGE_NOTE, f"daily/{TODAY}.md", "digest/wiki/huge.md"])
def test_one_large_note_does_not_stop_the_rest(reme, huge):
    file = sparse(reme, huge, 600 * MIB, "Start\n")
    talk = daily(reme, "Staging listens on port 8080.", "I need to renew the certificate.")
    search = capped(reme, "reme-search", "-l", "staging")
    assert search.stdout == f"{talk}\n"
    assert f"{huge}: skipped, as it is larger than 20 MiB" in search.stderr
    commands = ["reme-memory remember Tea-is-at-four", "reme-proactive refresh", "reme-resource scan"]
    commands += [f"reme-note move {talk} daily/{TODAY}/chat.md", "reme-note daily"]
    for command in commands:
        capped(reme, *command.split())
    dream = capped(reme, "reme-dream", expect=None)
    assert dream.returncode == (2 if huge in dream.stderr else 0), dream.stderr
    for command in ("reme-index check", "reme doctor"):
        assert huge in capped(reme, *command.split(), expect=2).stdout
    assert file.stat().st_size == 600 * MIB
    file.unlink()
    assert reme.files(f"daily/{TODAY}/*.md") == [f"daily/{TODAY}/chat.md", f"daily/{TODAY}/remembered.md"]
    assert ["Staging listens on port 8080."] in digest(reme).values()
    assert "Renew the certificate" in reme.run("reme-proactive").stdout


@pytest.mark.parametrize("piece", ["- a\n", "*a* "])
def test_one_dense_note_does_not_stop_a_search(reme, piece):
    reme.write("dense.md", piece * 4 * MIB)
    talk = daily(reme, "Staging listens on port 8080.")
    result = capped(reme, "reme-search", "-l", "staging")
    assert result.stdout == f"{talk}\n"
    assert "dense.md" in result.stderr


def test_a_large_dialog_is_not_indexed(reme):
    sparse(reme, "session/dialog/huge.jsonl", 64 * MIB + 1)
    assert "huge.jsonl: skipped, as it is larger than 64 MiB" in capped(reme, "reme-index").stderr


def test_a_large_message_is_skipped_with_a_notice(reme):
    assert "larger than 8 MiB" in refusal(reme, "reme-memory", "remember", stdin="a" * (8 * MIB + 1))
    messages = [user("Hello."), user("a" * (8 * MIB + 1)), user("Gamma listens on port 3333.")]
    assert "skipped a message of talk that is larger than 8 MiB" in complaint(capped(reme, *ADD, stdin=messages))
    reme.run("reme", "nightly")
    assert list(digest(reme).values()) == [["Gamma listens on port 3333."]]
    assert "(1 skipped)" in reme.run("reme-memory", "status").stdout
    assert "1 message skipped as too large" in reme.run("reme", "doctor").stdout


def test_whatever_is_remembered_can_be_dreamt(reme):
    reme.run("reme-memory", "remember", "Staging listens on port 8080.")
    for number in range(9):
        reme.run("reme-memory", "remember", stdin=f"word{number} " * 100_000)
    reme.run("reme-memory", "remember", "Gamma listens on port 3333.")
    assert reme.files("daily/*/*.md") == [f"daily/2026-03-02/remembered{end}.md" for end in ("-2", "")]
    reme.run("reme", "nightly")
    assert digest(reme)["digest/wiki/gamma.md"] == ["Gamma listens on port 3333."]


def test_a_large_query_is_refused(reme):
    assert "the query is larger than 1 MiB" in refusal(reme, "reme-search", stdin="a" * (MIB + 1))


@pytest.mark.parametrize("size", [32 * MIB + 1, 2048 * MIB])
@pytest.mark.parametrize("command", [ADD, ("reme-dream", "apply"), ("reme-study", "add")])
def test_a_large_input_file_is_refused(reme, command, size):
    assert "input is larger than 32 MiB" in refusal(reme, *command, sparse(reme, reme.cwd / "input", size))


def test_countless_results_are_refused(reme):
    results = "date,topic,result\n" + "2026-03-01,Ratios,right\n" * 1_200_000
    assert "more than" in refusal(reme, "reme-study", "add", stdin=results)


def test_endless_input_is_cut_off(reme):
    assert re.search(r"larger than \d+ MiB", refusal(reme, *ADD, "/dev/zero"))


def test_a_large_configuration_is_refused(reme):
    file = sparse(reme, reme.cwd / "config.yaml", 2048 * MIB)
    assert "config.yaml is larger than 128 MiB" in refusal(reme, "reme-search", "-c", file, "port")


def test_a_large_request_is_refused_and_the_next_is_served(reme):
    with Service(reme) as service:
        if not SANITIZED:
            resource.prlimit(service.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        for body, cause in [
            (" " * (16 * MIB + 1), "service.max_body_bytes"),
            (json.dumps({"a": [0] * 200_001}), "more than 200000 values"),
            (f'{{"a": {nested(100)}}}', "nested more than 100 deep"),
            (json.dumps({"query": "a" * (MIB + 1)}), "the query is larger than 1 MiB"),
        ]:
            assert cause in service.post("/search", body).text
        assert service.answer("version")


@pytest.mark.parametrize("start", ['[{"title": "', '{"role": "user", "content": "'])
def test_a_large_conversation_does_not_stop_an_import(reme, start):
    sparse(reme, reme.cwd / "a.json", 2048 * MIB, start)
    reme.write(reme.cwd / "b.jsonl", json_lines([user("Staging listens on port 8080.")]))
    result = capped(reme, "reme-memory", "import", ".", expect=2)
    assert re.search(r"a\.json.*larger than 64 MiB", result.stderr)
    [dialog] = reme.files("session/dialog/*")
    assert "port 8080" in reme.read(dialog)


def test_a_small_archive_cannot_unpack_into_a_large_conversation(reme):
    with zipfile.ZipFile(reme.cwd / "export.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("conversations.json", b'[{"title": "' + b"a" * 66 * MIB + b'"}]')
    assert "larger than 64 MiB" in capped(reme, "reme-memory", "import", "export.zip", expect=2).stderr


@pytest.mark.parametrize(("name", "start", "limit"), [("a.txt", "Start", 20), ("a.pdf", "%PDF-1.4", 50)])
def test_a_large_document_is_refused(reme, name, start, limit):
    file = sparse(reme, reme.cwd / name, limit * MIB + 1, start)
    assert f"over {limit} MiB" in refusal(reme, "reme-resource", "add", file)
    sparse(reme, f"resource/{name}", 2048 * MIB, start)
    reme.write("resource/boiler.md", "The boiler is serviced every October.\n")
    assert f"over {limit} MiB" in capped(reme, "reme-resource", "scan", expect=2).stderr
    assert reme.files("daily/*/boiler.md")


def test_a_deep_page_is_refused(reme):
    file = reme.write(reme.cwd / "deep.html", "<div>" * 100_000 + "Text")
    assert "nest deeper than 2000" in refusal(reme, "reme-resource", "add", file)


def test_json_may_nest_100_deep(reme):
    def message(depth):
        return f'{{"role": "user", "content": "Hello.", "more": {nested(depth - 1)}}}\n'

    for depth in (101, 1_000_000):
        assert "nested more than 100 deep" in refusal(reme, *ADD, stdin=message(depth))
    capped(reme, *ADD, stdin=message(100))
    assert stored_texts(reme) == ["Hello."]


@pytest.mark.parametrize("lines", [1, 5000])
def test_json_of_countless_values_is_refused(reme, lines):
    line = '{"role": "user", "content": "Hello.", "more": [' + "0," * (5_000_000 // lines) + "0]}\n"
    assert "more than 1000000 values" in refusal(reme, *ADD, stdin=line * lines)


YAML = {
    "nested too deep": lambda: f"a: {nested(100_000)}\n",
    "its aliases expand too far": alias_bomb,
    "more than 1000000 values": lambda: "a: [" + "0," * 5_000_000 + "0]\n",
}


@pytest.mark.parametrize("cause", YAML)
def test_a_configuration_past_the_limits_of_yaml_is_refused(reme, cause):
    assert cause in refusal(reme, "reme-search", "-c", reme.write(reme.cwd / "config.yaml", YAML[cause]()), "port")


FRONTMATTER = {cause: YAML[cause] for cause in ("nested too deep", "its aliases expand too far")}
FRONTMATTER["larger than 1 MiB"] = lambda: f"a: {'a' * MIB}\n"


@pytest.mark.parametrize("cause", FRONTMATTER)
def test_such_frontmatter_costs_a_warning_and_the_body_counts(reme, cause):
    reme.write("a.md", f"---\n{FRONTMATTER[cause]()}---\n\nStaging listens on port 8080.\n")
    result = capped(reme, "reme-search", "-l", "staging")
    assert result.stdout == "a.md\n"
    assert cause in result.stderr


@pytest.mark.parametrize("opening", ["> ", "- ", "[", "*a "])
def test_deep_markdown_is_read_without_a_limit(reme, opening):
    path = f"daily/{TODAY}/deep.md"
    reme.write(path, opening * 30_000 + "Staging listens on port 8080." + " a*" * 30_000 * (opening == "*a ") + "\n")
    assert capped(reme, "reme-search", "-l", "staging").stdout == f"{path}\n"
    capped(reme, "reme", "render", f"path={path}")
    capped(reme, "reme", "nightly")


def test_a_key_of_countless_parts_is_refused(reme):
    key = "jobs" + ".a" * 50_000
    assert "is not a valid key" in refusal(reme, "reme-search", "--set", f"{key}=1", "port")
    assert "is not a valid key" in refusal(reme, "reme", "version", f"{key}=1")


def test_a_request_at_each_of_its_limits_is_served(reme):
    reme.write("a.md", "walrus\n")
    write = {"path": "b.md", "content": "Hello."}
    with Service(reme) as service:
        for job, body in [
            ("search", json.dumps({"query": "walrus"}).ljust(16 * MIB)),
            ("search", json.dumps({"query": "walrus ".ljust(MIB, "a")})),
            ("write", json.dumps(write | {"metadata": {"a": [0] * 199_990}})),
            ("write", json.dumps(write | {"metadata": {"a": json.loads(nested(98))}})),
        ]:
            reply = service.post(f"/{job}", body)
            assert reply.status == 200 and reply.json["success"], reply.text[:300]


def test_a_pdf_of_50_mib_is_read(reme):
    start, mark, end = pdf([MINED]).partition(b"startxref")
    padding = b"\n" * (50 * MIB - len(start + mark + end))
    file = reme.write(reme.cwd / "a.pdf", start + padding + mark + end)
    [record] = records_in(capped(reme, "reme-resource", "add", "--json", file).stdout)
    assert MINED in reme.read(record["path"])


def test_aliases_may_expand_to_nearly_16_mib(reme):
    def aliases(count):
        return f"a: &a {'a' * (MIB // 4 - 1000)}\nb: [{', '.join(['*a'] * count)}]\n"

    reme.write("a.md", f"---\n{aliases(64)}tags: [ops]\n---\n\nwalrus\n")
    file = reme.write(reme.cwd / "config.yaml", aliases(64))
    result = capped(reme, "reme-search", "-c", file, "-l", "--tag", "ops", "walrus")
    assert (result.stdout, result.stderr) == ("a.md\n", "")
    assert "its aliases expand too far" in refusal(reme, "reme-search", "-c", reme.write(file, aliases(65)), "walrus")
