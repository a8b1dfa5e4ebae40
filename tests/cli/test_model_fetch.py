"""Getting an embedding model, and what it computes."""

import json
import ssl
import subprocess

import pytest

from harness import complaint
from mock_hub import MockHub
from tiny_model import POSITIONS, VOCABULARY, TinyModel, cosine, install, model_file


@pytest.fixture
def hub(reme):
    with MockHub(TinyModel().files()) as server:
        reme.env |= {"HF_ENDPOINT": server.url + "/"}
        del reme.env["REME_WORKSPACE"]
        yield server


def tokens(reme, text):
    return [VOCABULARY[number] for number in reme.json("reme-model", "embed", "--tokens", text)[0]["tokens"]]


def vectors(reme, *texts, **options):
    return [record["embedding"] for record in reme.json("reme-model", "embed", *texts, **options)]


def test_a_model_from_the_hub_is_kept_as_one_file(reme, hub):
    assert reme.json("reme-model", "fetch", "acme/tiny") == [
        {"model": "acme/tiny", "file": str(model_file(reme)), "fetched": True}
    ]
    assert sorted(file.name for file in model_file(reme).parent.iterdir()) == [".lock", "embedding.model"]
    assert "acme/tiny" in reme.run("reme-model", "check").stdout
    hub.paths.clear()
    assert "already in" in reme.run("reme-model", "fetch").stdout
    assert hub.paths == []


@pytest.mark.parametrize(("name", "below"), [("REME_MODELS", ""), ("XDG_DATA_HOME", "reme/models")])
def test_the_folder_can_be_chosen(reme, hub, name, below):
    reme.run("reme-model", "fetch", "acme/tiny", env={name: reme.cwd})
    assert (reme.cwd / below / "embedding.model").exists()


def test_a_transfer_that_breaks_goes_on_from_there(reme, hub):
    hub.cuts = [1000, 500, 0]
    assert "again to go on" in complaint(reme.run("reme-model", "fetch", "acme/tiny", expect=2))
    assert not model_file(reme).exists()
    reme.run("reme-model", "fetch", "acme/tiny")
    assert hub.starts == [0, 1000, 1500, 1500]


def test_a_mirror_that_cannot_resume_sends_it_all_again(reme, hub):
    hub.cuts, hub.has_ranges = [1000], False
    reme.run("reme-model", "fetch", "acme/tiny")
    assert hub.starts == [0, 0]


def test_wrong_bytes_are_refused_and_the_earlier_model_stays(reme, hub):
    install(reme, TinyModel(seed=2))
    before, weights = model_file(reme).read_bytes(), hub.files["model.safetensors"]
    hub.files["model.safetensors"] = weights[:-1] + b"x"
    assert "wrong checksum" in complaint(reme.run("reme-model", "fetch", "acme/tiny", expect=2))
    assert model_file(reme).read_bytes() == before
    hub.files["model.safetensors"] = weights
    reme.run("reme-model", "fetch", "acme/tiny")
    assert model_file(reme).read_bytes() != before


@pytest.mark.parametrize("names", [[], ["multilingual"]])
def test_a_pinned_model_is_asked_for_by_revision_and_must_have_its_checksum(reme, hub, names):
    assert "wrong checksum" in complaint(reme.run("reme-model", "fetch", *names, expect=2))
    _, owner, _, _, revision, _ = hub.paths[0].split("/")
    assert (owner, len(revision)) == ("sentence-transformers", 40)


def test_a_damaged_model_is_fetched_again(reme, hub):
    reme.run("reme-model", "fetch", "acme/tiny")
    sound = model_file(reme).read_bytes()
    model_file(reme).write_bytes(sound[:-100])
    reme.run("reme-model", "fetch")
    assert model_file(reme).read_bytes() == sound


@pytest.mark.parametrize(("name", "cause"), [("acme/other", "HTTP 404"), ("./nowhere", "is no folder")])
def test_a_name_that_leads_nowhere_is_an_error(reme, hub, name, cause):
    assert cause in complaint(reme.run("reme-model", "fetch", name, expect=2))


def test_the_proxy_is_used(reme, hub):
    reme.run("reme-model", "fetch", "acme/tiny", env={"HF_ENDPOINT": "http://hub.invalid", "http_proxy": hub.url})
    assert {path.startswith("http://hub.invalid/") for path in hub.paths} == {True}


@pytest.mark.parametrize("name", ["SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"])
def test_a_certificate_is_trusted_only_if_a_variable_names_it(reme, name):
    key, certificate = reme.cwd / "key.pem", reme.cwd / "certificate.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=hub -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with MockHub(TinyModel().files(), tls) as hub:
        env = {"HF_ENDPOINT": hub.url, "REME_WORKSPACE": None}
        assert "certificate" in complaint(reme.run("reme-model", "fetch", "acme/tiny", env=env, expect=2))
        reme.run("reme-model", "fetch", "acme/tiny", env=env | {name: certificate})


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"model_type": "mpnet"}, "model_type is bert"),
        ({"hidden_act": "relu"}, "hidden_act"),
        ({"num_hidden_layers": 3}, "has no encoder.layer.2"),
        ({"vocab_size": 999}, "does not fit"),
        ({"num_attention_heads": 0}, "num_attention_heads"),
    ],
)
def test_a_model_that_cannot_be_run_is_refused_with_the_cause(reme, config, cause):
    assert cause in complaint(reme.run("reme-model", "fetch", TinyModel(**config).write(reme.cwd), expect=2))
    assert not model_file(reme).exists()


@pytest.mark.parametrize("size", [0, 7, 500, 100_000])
def test_weights_that_are_cut_short_are_refused(reme, size):
    weights = TinyModel().write(reme.cwd) / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:size])
    assert "model.safetensors" in complaint(reme.run("reme-model", "fetch", reme.cwd, expect=2))


def test_text_becomes_word_pieces(reme):
    install(reme)
    assert tokens(reme, "CAFÉ,play\u200bing\u00a0猫猫 playful") == [
        *["[CLS]", "cafe", ",", "play", "##ing", "猫", "猫", "[UNK]", "[SEP]"]
    ]
    assert tokens(reme, "[SEP]").count("[SEP]") == 1
    assert tokens(reme, "dog " * 500) == ["[CLS]", *["dog"] * (POSITIONS - 2), "[SEP]"]


@pytest.mark.parametrize("processor", ["ALL", "AVX2"])
def test_vectors_are_those_of_a_plain_implementation_whatever_else_is_in_the_batch(reme, processor):
    model = TinyModel(noisy=True)
    install(reme, model)
    texts = ["", "dog", "the car, playing doctor", "refund the cafe, " * 14]
    found = vectors(reme, *texts, env={"ONEDNN_MAX_CPU_ISA": processor})
    for text, vector in zip(texts, found, strict=True):
        rows = model.encode(reme.json("reme-model", "embed", "--tokens", stdin=[text])[0]["tokens"])
        assert cosine(vector, list(map(sum, zip(*rows, strict=True)))) > 0.999
    assert vectors(reme, texts[2]) == [pytest.approx(found[2], abs=2e-3)]


def test_a_model_may_pool_by_its_first_token_and_want_a_prefix(reme):
    model = TinyModel(noisy=True)
    reme.write(reme.home / "tiny/1_Pooling/config.json", json.dumps({"pooling_mode_cls_token": True}))
    reme.write(reme.home / "tiny/config_sentence_transformers.json", json.dumps({"prompts": {"query": "cafe "}}))
    install(reme, model)
    numbers = [VOCABULARY.index(word) for word in ["[CLS]", "cafe", "dog", "[SEP]"]]
    assert cosine(vectors(reme, "--hurry", "dog")[0], model.encode(numbers)[0]) > 0.999
    assert "cafe" not in tokens(reme, "dog")


@pytest.mark.parametrize("command", [["reme", "init"], ["reme-hook", "install", "claude", "--model=none"]])
def test_the_model_is_offered_at_a_terminal_and_only_a_yes_fetches_it(reme, hub, command):
    assert "Download" not in reme.run(*command).stderr
    for answer in ("\n", "n\n", "\x04"):
        assert "(91 MB, for English)? [y/N]" in reme.at_terminal(*command, typed=answer)
    assert hub.paths == []
    reme.at_terminal(*command, typed="y\n")
    assert "all-MiniLM-L6-v2" in hub.paths[0]
    install(reme)
    assert "Download" not in reme.at_terminal(*command, typed="y\n")
