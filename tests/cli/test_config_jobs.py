"""Jobs that a configuration defines, and the configuration as the job app_config shows it."""

import json

import pytest

from harness import complaint

TOTAL = """\
jobs:
  total:
    description: Add a price and a tax, and then a tip
    parameters:
      type: object
      properties:
        price: {type: number}
        tax: {type: number, default: 2}
        tip: {type: number}
      required: [price]
    tip: 1
    steps:
      - backend: add_step
        input_mapping: {price: a, tax: b}
        output_mapping: {result: subtotal}
      - backend: add_step
        input_mapping: {subtotal: a, tip: b}
"""
COMPONENTS = """\
enable_logo: false
components:
  tokenizer:
    default: {backend: regex}
  as_llm:
    default: {backend: openai, stream: true, context_size: 200000}
  keyword_index:
    default: {backend: bm25, tokenizer: default}
  file_store:
    default: {backend: local, embedding_store: "", file_graph: default}
"""


def configure(reme, text):
    return reme.write(reme.home / ".config/reme/config.yaml", text)


def answer(reme, *words, **options):
    return reme.json("reme", *words, **options)[0]["answer"]


def app_config(reme, *words, **options):
    return answer(reme, "app_config", *words, **options)


@pytest.mark.parametrize(
    ("name", "jobs"), [("default", set()), ("demo", {"demo", "add"}), ("classifier_demo", {"jev"})]
)
def test_a_built_in_adds_its_jobs_to_the_usual_ones_and_is_sound(reme, name, jobs):
    assert app_config(reme, f"config={name}")["jobs"].keys() & {"search", "demo", "add", "jev"} == {"search", *jobs}
    found = reme.json("reme", "doctor", f"config={name}")
    assert {record["level"] for record in found} == {"ok"}


def test_the_demos_jobs(reme, model):
    def run(*words):
        return reme.run("reme", *words, "config=demo").stdout.removesuffix("✅\n")

    model.answer = "Paris"
    assert run("demo", "query= Hello ") == "echo: hello (min_score=0.45)\n"
    assert run("add", "a=1.5", "b=-4") == "-2.5\n"
    assert run("stream_demo", "query=ab", "repeat=2", "interval=0") == "abab\n"
    assert run("llm_demo", "query=Capital?") == run("stream_llm_demo", "query=Capital?") == "Paris\n"


def test_a_file_extends_built_ins_and_other_files_and_later_ones_win(reme):
    reme.write(reme.home / "base.json", '{"app_name": "Base", "jobs": {"add": {"b": 10}}}')
    file = reme.write(reme.home / "app.yml", "extends: [demo, base.json]\nlanguage: zh\n")
    config = app_config(reme, f"config={file}")
    assert (config["app_name"], config["language"]) == ("Base", "zh")
    assert answer(reme, "add", "a=1", f"config={file}") == "11"


def test_a_misspelt_built_in_is_refused_with_the_names(reme):
    assert "classifier_demo" in complaint(reme.run("reme", "version", "config=clasifier_demo", expect=2))


def test_an_override_is_typed_by_its_look(reme):
    values = {
        "null": None,
        "false": False,
        "12": 12,
        "-1.5": -1.5,
        "007": "007",
        '"true"': "true",
        '[1, "a"]': [1, "a"],
        '{"a": {"b": 1}}': {"a": {"b": 1}},
        "a=b c": "a=b c",
        "2026-05-18": "2026-05-18",
        "": "",
    }
    prefix = "components.as_llm.default.parameters"
    words = [f"{'-' * (number % 3)}{prefix}.k{number}={text}" for number, text in enumerate(values)]
    model = app_config(reme, *words)["components"]["as_llm"]["default"]
    assert json.dumps(list(model["parameters"].values())) == json.dumps(list(values.values()))
    assert model["backend"] == "openai"


def test_a_variable_is_typed_and_is_expanded_inside_a_list_of_steps(reme):
    configure(reme, "service:\n  port: ${PORT:-8181}\njobs:\n  mine:\n    steps:\n      - backend: ${STEP}_step\n")
    assert app_config(reme, env={"STEP": "version"})["service"]["port"] == 8181
    reme.run("reme", "mine", env={"STEP": "version"})
    assert ":6: jobs.mine.steps.backend: ${STEP} is not set" in complaint(reme.run("reme", "mine", expect=2))


def test_steps_pass_values_through_their_mappings(reme):
    configure(reme, TOTAL)
    assert answer(reme, "total", "price=10") == "13"
    assert answer(reme, "total", "price=10", "tax=0", "tip=5") == "15"
    assert answer(reme, "total", "price=10", "jobs.total.tip=3") == "15"
    assert "price" in complaint(reme.run("reme", "total", expect=2))
    assert "price" in complaint(reme.run("reme", "total", "price=dear", expect=2))
    assert "Add a price and a tax" in reme.run("reme", "help").stdout


def test_a_disabled_job_keeps_its_definition_and_takes_no_calls(reme):
    configure(reme, TOTAL + "    enabled: false\n")
    assert "jobs.total.enabled" in complaint(reme.run("reme", "total", "price=1", expect=2))
    assert "jobs.total.enabled" in complaint(reme.run("reme", "start", "job=total", "price=1", expect=2))
    assert "`total`" not in reme.run("reme", "help").stdout
    assert len(app_config(reme)["jobs"]["total"]["steps"]) == 2
    reme.run("reme", "total", "price=1", "jobs.total.enabled=true")


def test_a_job_that_is_not_served_can_be_run_locally(reme):
    configure(reme, TOTAL + "    enable_serve: false\n")
    assert reme.run("reme", "start", "job=total", "price=1").stdout == "4\n"
    assert answer(reme, "total", "price=1") == "4"


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("steps: [serch_step]", "3: jobs.mine.steps: there is no step named 'serch_step'; did you mean search_step?"),
        ("steps: version_step", "3: jobs.mine.steps: must be a list"),
        ("steps: [{limit: 3}]", "3: jobs.mine.steps: each step needs a backend"),
        ("steps: [{backend: add_step, input_mapping: [a]}]", "3: jobs.mine.steps: input_mapping must be a map"),
        ("steps: [version_step]\n    backend: corn", "4: jobs.mine.backend: must be"),
        ("steps: [version_step]\n    enabled: perhaps", "4: jobs.mine.enabled: must be true or false"),
        ("steps: [version_step]\n    parameters: [a]", "4: jobs.mine.parameters"),
        ("steps: [version_step]\n    backend: cron\n    cron: 61 * * * *", "5: jobs.mine.cron"),
    ],
)
def test_a_broken_job_names_file_line_and_key_and_spares_the_others(reme, lines, said):
    file = configure(reme, f"jobs:\n  mine:\n    {lines}\n")
    assert f"{file}:{said}" in complaint(reme.run("reme", "mine", expect=2))
    assert f"{file}:{said}" in reme.run("reme", "doctor", expect=2).stdout
    reme.run("reme", "version")


@pytest.mark.parametrize(
    ("text", "place", "meant"),
    [
        ("\ntimzone: UTC\n", "2: timzone", "timezone"),
        ("service:\n  prot: 1\n", "2: service.prot", "port"),
        ("components:\n  as_llm:\n    default:\n      modle: x\n", "4: components.as_llm.default.modle", "model"),
        ("jobs:\n  dream_corn:\n    enabled: false\n", "2: jobs.dream_corn", "dream_cron"),
        ("jobs:\n  dream_cron:\n    enabeld: false\n", "3: jobs.dream_cron.enabeld", "enabled"),
        ("jobs:\n  mine:\n    steps: [{backend: add_step, input_maping: {x: a}}]\n", "3: jobs.mine", "input_mapping"),
    ],
)
def test_a_misspelt_key_gets_a_warning_with_a_suggestion(reme, text, place, meant):
    file = configure(reme, text)
    line = complaint(reme.run("reme", "version"))
    assert f"{file}:{place}" in line and f"did you mean {meant}?" in line
    result = reme.run("reme", "doctor", expect=2)
    assert (result.stdout + result.stderr).count(f"did you mean {meant}?") == 1


def test_an_error_in_json_or_in_an_extended_file_names_its_own_line(reme):
    base = reme.write(reme.home / "base.json", '{\n\t"language": "en",\n\t"timezone": "Mars/Olympus"\n}\n')
    configure(reme, f"extends: {base}\n")
    assert f"{base}:3: timezone" in complaint(reme.run("reme", "version", expect=2))


def test_upstreams_settings_are_accepted_in_silence_and_the_doctor_lists_them(reme):
    file = configure(reme, COMPONENTS)
    assert reme.run("reme", "version").stderr == ""
    notes = [record["message"] for record in reme.json("reme", "doctor") if record["level"] == "note"]
    for place in (
        "1: enable_logo",
        "3: components.tokenizer",
        "6: components.as_llm.default.stream",
        "7: components.keyword_index",
        "10: components.file_store.default.file_graph",
    ):
        assert f"{file}:{place}: has no effect here" in notes


@pytest.mark.parametrize(
    "text",
    [
        "components: {as_llm: {default: {credential: {api_key: walnut}}}}",
        "components: {as_llm: {default: {credential: {base_url: 'http://pat:walnut@127.0.0.1/v1'}}}}",
        "components: {as_llm: {default: {credential: {base_url: 'http://127.0.0.1/v1?key=walnut'}}}}",
        "components: {as_llm: {default: {parameters: {extra_headers: {X-Api-Key: walnut, Cookie: walnut}}}}}",
        "components: {as_llm: {default: {parameters: {apiKey: walnut}}}}",
        "components: {as_llm: {default: {parameters: {secret_key: walnut}}}}",
        "service: {token: walnut}",
        "environment: {ANYTHING: walnut}",
        "jobs: {mine: {steps: [{backend: version_step, app_secret: walnut}]}}",
    ],
)
def test_app_config_shows_no_secret(reme, text):
    configure(reme, text)
    assert "walnut" not in reme.run("reme", "app_config").stdout


def test_app_config_hides_keys_from_the_environment_and_keeps_counts_of_tokens(reme):
    words = ["config=classifier_demo", "budget.tokens=9", "components.as_llm.default.parameters.max_tokens=7"]
    config = app_config(reme, *words, env=dict.fromkeys(["LLM_API_KEY", "CLASSIFIER_API_KEY", "REME_TOKEN"], "walnut"))
    assert "walnut" not in json.dumps(config)
    assert (config["budget"]["tokens"], config["components"]["as_llm"]["default"]["parameters"]["max_tokens"]) == (9, 7)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("components:\n  as_llm:\n    model: mine\n", "3: components.as_llm.model"),
        ("components:\n  as_llm: openai\n", "2: components.as_llm"),
        ("service: 8181\n", "1: service"),
    ],
)
def test_the_doctor_finds_a_value_where_a_map_belongs(reme, text, place):
    file = configure(reme, text)
    assert f"{file}:{place}" in reme.run("reme", "doctor", expect=2).stdout


def test_a_service_does_not_start_with_a_broken_timer(reme):
    result = reme.run("reme", "start", "service.port=0", "jobs.dream_cron.enabled=flase", expect=2)
    assert "command line: jobs.dream_cron.enabled: must be true or false" in complaint(result)


def test_the_steps_of_upstreams_own_demo_file_are_known(reme, model):
    jobs = {"twice": ["stream_demo_step1", "stream_demo_step2"], "ask": ["stream_llm_demo_step"]}
    configure(reme, json.dumps({"jobs": {name: {"backend": "stream", "steps": steps} for name, steps in jobs.items()}}))
    model.answer = "Paris"
    assert reme.run("reme", "twice", "query=ab", "repeat=2", "interval=0").stdout == "abab\n"
    assert reme.run("reme", "ask", "query=Capital?").stdout == "Paris\n"
