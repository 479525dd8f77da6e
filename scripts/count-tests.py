#!/usr/bin/env python3
"""Counts the cases in meson's test logs, naming each one that failed or was skipped.

meson counts a cmocka program as one test, and calls it passed even when all its cases were skipped.
"""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CMOCKA_CASE = re.compile(
    r"^\[ RUN      \] (?P<name>[^\n]+)\n(?P<said>.*?)\[ +(?P<result>OK|FAILED|SKIPPED) +\] (?P=name)$",
    re.MULTILINE | re.DOTALL,
)
OUTCOMES = {"OK": "passed", "SKIP": "skipped", "SKIPPED": "skipped"}


class Case(NamedTuple):
    name: str
    outcome: str
    said: str


def cases_of(program: str, result: str, output: str) -> Iterator[Case]:
    cases = [
        Case(f"{program}: {found['name']}", OUTCOMES.get(found["result"], "failed"), found["said"])
        for found in CMOCKA_CASE.finditer(output)
    ]
    yield from cases
    # A program can fail outside its cases: by a crash, a leak or a time limit.
    outcome = OUTCOMES.get(result, "failed")
    if not cases or (outcome == "failed" and all(case.outcome != "failed" for case in cases)):
        yield Case(program, outcome, output if outcome == "skipped" else result)


def read_log(log: Path) -> Iterator[Case]:
    for line in log.read_text().splitlines():
        test = json.loads(line)
        yield from cases_of(test["name"], test["result"], test.get("stdout", ""))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path, metavar="testlog.json")
    cases = [case for log in parser.parse_args().logs for case in read_log(log)]
    for case in dict.fromkeys(cases):
        if case.outcome != "passed":
            reason = case.said.strip().rpartition("\n")[2]
            print(f"{case.outcome.upper()} {case.name}" + (f" ({reason})" if reason else ""))
    counts = Counter(case.outcome for case in cases)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
