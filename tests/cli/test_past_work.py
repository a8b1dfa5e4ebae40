"""Hand-overs, and what is kept of an agent's edits and commands."""

import pytest

from harness import json_lines
from hosts import HOSTS, Host, repository

GOAL = "Add a discount field to the checkout form."
REPORT = "The checkout form has a discount field. The coupon validation still needs testing."
ERROR = "Error: Cannot find module 'sharp-linux-x64'"


def work(reme, shop, name="claude"):
    talk = Host(reme, name).conversation(shop)
    talk.turn(GOAL, REPORT, [talk.edited("src/checkout.ts")])
    talk.end()


def repair(reme, shop, name="claude", command="npm run build"):
    talk = Host(reme, name).conversation(shop)
    tries = [
        talk.ran(command, f"NOISE before\n{ERROR}\nNOISE after", 1),
        talk.ran(f"{command} --include=optional", "NOISE"),
    ]
    talk.turn("Build the storefront bundle.", "Built.", tries)
    talk.end()
    return talk


@pytest.mark.parametrize(("first", "second"), [HOSTS, HOSTS[::-1]])
def test_the_brief_says_where_the_other_host_left_off_in_this_project_alone(reme, shop, first, second):
    work(reme, shop, first)
    brief = Host(reme, second).conversation(shop).start()
    assert all(part in brief for part in (GOAL, "has a discount field", "still needs testing", "src/checkout.ts"))
    assert ("Branch: main" in brief) == (first == "claude")
    assert Host(reme, second).conversation(repository(reme, "blog")).start() == ""


def test_a_question_about_yesterday_gets_that_days_work(reme, shop):
    work(reme, shop)
    reme.env["REME_NOW"] = "2026-03-03T12:00:00Z"
    today = Host(reme).conversation(shop)
    today.time = reme.env["REME_NOW"]
    today.turn("Translate the invoice template into Polish.", "It is translated.")
    context = Host(reme).conversation(shop).ask("What did we do yesterday?")
    assert GOAL in context
    assert "Polish" not in context


def test_a_compaction_summary_gives_the_goal_and_what_is_open(reme, shop):
    talk = Host(reme).conversation(shop)
    talk.turn("Have a look at the billing export.")
    summary = "1. Primary Request and Intent:\nMove the billing export to Parquet.\n\n2. Files:\nNOISE\n\n3. Pending Tasks:\n- Drop the CSV writer\n"
    talk.append(json_lines([talk.record("user", summary, isCompactSummary=True)]))
    talk.end()
    brief = Host(reme).conversation(shop).start()
    assert "Move the billing export to Parquet." in brief
    assert "Left open: Drop the CSV writer" in brief
    assert "NOISE" not in str(talk.stored())


def test_an_order_gets_no_earlier_order_or_narration(reme, shop):
    work(reme, shop)
    assert Host(reme).conversation(shop).ask("Add a gift note field to the checkout form.") == ""


def test_a_question_gets_the_agents_report_before_its_narration_and_a_long_paste(reme, shop):
    talk = Host(reme).conversation(shop)
    paste = "\n\n".join(f"Event {n}: the webhook redirect timed out. " + "Waiting. " * 60 for n in range(20))
    talk.turn(f"Look at this:\n\n{paste}", "Let me check the webhook redirect.")
    talk.turn("Go on.", "The webhook redirect timed out because the proxy buffers responses.")
    talk.end()
    context = Host(reme).conversation(shop).ask("Why did the webhook redirect time out?")
    assert "the proxy buffers responses" in context
    assert "Let me check" not in context
    assert context.count("Event ") <= 2


def test_a_path_recalls_what_was_said_after_editing_it(reme, shop):
    work(reme, shop)
    assert "has a discount field" in Host(reme).conversation(shop).ask("Tidy up src/checkout.ts")


@pytest.mark.parametrize("name", HOSTS)
def test_an_error_that_comes_back_gets_the_command_that_worked_and_no_other_output_is_kept(reme, shop, name):
    assert "NOISE" not in str(repair(reme, shop, name).stored())
    host = Host(reme)
    assert "`npm run build --include=optional` worked" in host.conversation(shop).ask(f"It broke:\n{ERROR}")
    assert "--include=optional" in host.conversation(shop).send("PostToolUseFailure", error=f"Exit code 1\n{ERROR}")
    assert host.conversation(shop).send("PostToolUseFailure", error="Error: the disk quota is exceeded") == ""
    assert host.conversation(repository(reme, "blog")).send("PostToolUseFailure", error=ERROR) == ""


def test_a_kept_command_is_redacted(reme, shop):
    stored = str(repair(reme, shop, command="npm run build --password=Tr0ub4dor-horse").stored())
    assert "--include=optional" in stored
    assert "Tr0ub4dor" not in stored


def test_a_command_that_passes_after_an_edit_or_another_command_is_no_repair(reme, shop):
    talk = Host(reme).conversation(shop)
    failure = ("make test", "error: expected 3 rows", 2)
    talk.turn("Fix the report.", "Fixed.", [talk.ran(*failure), talk.edited("report.c"), talk.ran("make test")])
    talk.turn("Check the style.", "Clean.", [talk.ran(*failure), talk.ran("make lint")])
    assert "expected 3 rows" not in str(talk.stored())
