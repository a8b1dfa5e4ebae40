"""Drives `reme-proactive` from day to day. TODAY is a Monday, and days are counted from it."""

from datetime import date, timedelta

from harness import TODAY, records_in

CERTIFICATE = "I need to renew the TLS certificate by Friday."
RENEW = "Renew the TLS certificate"
RENEW_ID = "dbe7033b7418"


def day(number):
    return str(date.fromisoformat(TODAY) + timedelta(number))


def go_to(reme, number):
    reme.env["REME_NOW"] = f"{day(number)}T12:00:00Z"


def jot(reme, *lines, on=0, name="jottings", **fields):
    """Moves to a day and writes a list there as a person would. Returns the note's path."""
    go_to(reme, on)
    path = f"daily/{day(on)}/{name}.md"
    head = "".join(f"{key}: {value}\n" for key, value in fields.items())
    reme.write(path, (f"---\n{head}---\n\n" if head else "") + "".join(f"- {line}\n" for line in lines))
    return path


def refresh(reme, *args, **options):
    [report] = reme.json("reme-proactive", "refresh", *args, **options)
    return report


def agenda(reme, *args):
    result = reme.run("reme-proactive", "--json", *args, expect=None)
    assert result.returncode == (0 if result.stdout else 1), result.stderr
    return records_in(result.stdout)


def titles(reme, *args):
    return [topic["title"] for topic in agenda(reme, *args)]


def topics_after(reme, *lines, **options):
    """Every open topic, once these lines are written and read."""
    jot(reme, *lines, **options)
    refresh(reme)
    return agenda(reme, "--all")
