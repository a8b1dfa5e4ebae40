#!/usr/bin/env python3
"""Run the unit tests and the tests of the built tools, and end with one line that adds them up."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0


def count_boost(report: ElementTree.Element) -> Tally:
    results = [case.get("result") for case in report.iter("TestCase")]
    return Tally(results.count("passed"), len(results) - results.count("passed") - results.count("skipped"))


def count_junit(report: ElementTree.Element) -> Tally:
    tally = Tally()
    for case in report.iter("testcase"):
        outcomes = {child.tag for child in case}
        if outcomes & {"failure", "error"}:
            tally.failed += 1
        elif "skipped" not in outcomes:
            tally.passed += 1
    return tally


def run_suite(name: str, command: list[str], report_flag: str, count: Callable[[ElementTree.Element], Tally]) -> Tally:
    """A suite that crashes, leaves no report or runs no test counts as a failure."""
    print(f"Running the {name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.xml"
        status = None
        try:
            status = subprocess.call([*command, f"{report_flag}={report}"], cwd=ROOT, stdin=subprocess.DEVNULL)
            tally = count(ElementTree.parse(report).getroot())
        except (OSError, ElementTree.ParseError) as error:
            print(f"\nThe {name} left no report (exit status {status}): {error}")
            return Tally(failed=1)
    if tally.failed == 0 and (status != 0 or tally.passed == 0):
        print(f"\nThe {name} did not succeed: exit status {status} after {tally.passed} tests")
        tally.failed = 1
    print(f"The {name}: {tally.passed} passed, {tally.failed} failed", flush=True)
    return tally


def python_with_pytest() -> str:
    """The system's package is for the system's Python, which need not be the first on PATH."""
    system = "/usr/bin/python3"
    if Path(system).exists() and subprocess.run([system, "-c", "import xdist"], capture_output=True).returncode == 0:
        return system
    return sys.executable


def collect_reports_in(folder: Path) -> None:
    """In files, since a test need not see the stderr of a server or of a hook's detached child."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    log = f"log_path='{folder}/report'"
    os.environ["ASAN_OPTIONS"] = f"{log}:verify_asan_link_order=0"
    os.environ["UBSAN_OPTIONS"] = f"{log}:halt_on_error=1:print_stacktrace=1"
    # The library is not instrumented, so TSan sees its static set of methods being filled and read, but not the guard.
    # This excuses only calls made by the library itself, where `race:` would excuse our handlers too.
    races = folder.parent / "known-races"
    races.write_text("called_from_lib:libcpp-httplib.so\n")
    os.environ["TSAN_OPTIONS"] = f"{log}:suppressions='{races}'"
    leaks = folder.parent / "known-leaks"
    leaks.write_text("leak:libpcre2\n")  # what libgit2 1.5 leaves of it when it goes through a configuration
    os.environ["LSAN_OPTIONS"] = f"suppressions='{leaks}':print_suppressions=0"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("tests", nargs="*", default=["tests/cli"], help="files of tests of the tools")
    parser.add_argument("--sanitized", action="store_true", help="count each report of a sanitizer as a failure")
    args = parser.parse_args()
    build = args.build.resolve()
    os.environ["REME_BIN"] = str(build / "tools")
    reports = build / "reports"
    if args.sanitized:
        collect_reports_in(reports)

    boost = [str(build / "tests/unit/unit-tests"), "--report_format=XML", "--report_level=detailed"]
    unit = run_suite("unit tests", boost, "--report_sink", count_boost)
    pytest = [python_with_pytest(), "-B", "-m", "pytest", "-q", "-n", "auto", "--dist", "loadfile", *args.tests]
    tools = run_suite("tests of the tools", pytest, "--junitxml", count_junit)

    found = sorted(reports.iterdir()) if args.sanitized else []
    for report in found:
        print(report.read_text(errors="replace"))
    failed = unit.failed + tools.failed + len(found)
    print(f"{unit.passed + tools.passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
